package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Keeps the first rows (§8.10). */
public record Limit(Origin origin, AssetRef from, long count) implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
