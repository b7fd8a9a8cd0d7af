package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.SchemaColumn;
import dev.teckel.model.source.Source;
import java.util.List;

/** Holds a dataset to declared columns (§8.27). */
public record SchemaEnforce(Origin origin, AssetRef from, Mode mode, List<SchemaColumn> columns)
    implements Source {
  public SchemaEnforce {
    columns = List.copyOf(columns);
  }

  /** Whether extra and missing columns are errors. */
  public enum Mode {
    STRICT,
    EVOLVE
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
