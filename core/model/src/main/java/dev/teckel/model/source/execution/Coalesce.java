package dev.teckel.model.source.execution;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Lowers the number of partitions (§8.30). */
public record Coalesce(Origin origin, AssetRef from, int numPartitions) implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
