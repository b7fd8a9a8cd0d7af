package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import dev.teckel.model.type.DataType;
import java.util.List;

/** Changes the types of columns; a value that does not fit becomes NULL (§8.14). */
public record CastColumns(Origin origin, AssetRef from, List<Target> columns) implements Source {
  public CastColumns {
    columns = List.copyOf(columns);
  }

  /** A column and its new type. */
  public record Target(ColumnName name, DataType type) {}

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
