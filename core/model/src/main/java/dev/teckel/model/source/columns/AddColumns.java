package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.Source;
import java.util.List;

/** Adds or replaces columns, each seeing those before it (§8.11). */
public record AddColumns(Origin origin, AssetRef from, List<ColumnDefinition> columns)
    implements Source {
  public AddColumns {
    columns = List.copyOf(columns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
