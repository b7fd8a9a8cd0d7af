package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.OptionalLong;

/**
 * Keeps the rows whose random draw from [0, 1) lies between two bounds; a fraction is an upper
 * bound over 0 (§8.19).
 */
public record Sample(
    Origin origin,
    AssetRef from,
    double lowerBound,
    double upperBound,
    boolean withReplacement,
    OptionalLong seed,
    boolean deterministicOrder)
    implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
