package dev.teckel.model.source.columns;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.SchemaColumn;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Map;

/**
 * Replaces a column of JSON or CSV text by its fields, which are inferred if the schema is empty
 * (§8.38).
 */
public record Parse(
    Origin origin,
    AssetRef from,
    ColumnName column,
    Format format,
    List<SchemaColumn> schema,
    Map<String, String> options)
    implements Source {
  public Parse {
    schema = List.copyOf(schema);
    options = Copies.ordered(options);
  }

  /** How the text is written. */
  public enum Format {
    JSON,
    CSV
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
