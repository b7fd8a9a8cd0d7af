package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Skips the first rows (§8.32). */
public record Offset(Origin origin, AssetRef from, long count) implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
