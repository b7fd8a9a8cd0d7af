package dev.teckel.model.source.reshape;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Counts the rows for each pair of values of two columns (§8.44). */
public record Crosstab(Origin origin, AssetRef from, ColumnName col1, ColumnName col2)
    implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
