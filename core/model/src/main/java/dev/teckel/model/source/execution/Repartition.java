package dev.teckel.model.source.execution;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Spreads rows over partitions (§8.29). */
public record Repartition(Origin origin, AssetRef from, int numPartitions, List<ColumnName> columns)
    implements Source {
  public Repartition {
    columns = List.copyOf(columns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
