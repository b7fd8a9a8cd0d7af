package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Gives the rows of one asset that another lacks (§8.8). */
public record Except(Origin origin, AssetRef left, AssetRef right, boolean all, ColumnMatch match)
    implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(left, right);
  }
}
