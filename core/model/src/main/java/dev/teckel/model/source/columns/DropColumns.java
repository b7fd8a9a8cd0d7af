package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Removes columns (§8.12). */
public record DropColumns(Origin origin, AssetRef from, List<ColumnName> columns)
    implements Source {
  public DropColumns {
    columns = List.copyOf(columns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
