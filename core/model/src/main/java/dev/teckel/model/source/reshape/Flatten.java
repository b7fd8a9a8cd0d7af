package dev.teckel.model.source.reshape;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/**
 * Turns the fields of structs into columns, and optionally the elements of arrays into rows
 * (§8.18).
 */
public record Flatten(
    Origin origin, AssetRef from, String separator, boolean explodeArrays, boolean outer)
    implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
