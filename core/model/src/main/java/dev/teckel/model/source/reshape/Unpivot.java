package dev.teckel.model.source.reshape;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Turns columns into rows of name and value (§8.17). */
public record Unpivot(
    Origin origin,
    AssetRef from,
    List<ColumnName> ids,
    List<ColumnName> values,
    ColumnName variableColumn,
    ColumnName valueColumn)
    implements Source {
  public Unpivot {
    ids = List.copyOf(ids);
    values = List.copyOf(values);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
