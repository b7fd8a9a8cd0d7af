package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.SortColumn;
import dev.teckel.model.source.Source;
import java.util.List;

/** Sorts rows, stably over an ordered source (§8.4). */
public record OrderBy(Origin origin, AssetRef from, List<SortColumn> columns) implements Source {
  public OrderBy {
    columns = List.copyOf(columns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
