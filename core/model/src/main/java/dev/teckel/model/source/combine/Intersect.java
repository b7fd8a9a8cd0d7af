package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Gives the rows that every source has (§8.7). */
public record Intersect(Origin origin, List<AssetRef> sources, boolean all, ColumnMatch match)
    implements Source {
  public Intersect {
    sources = List.copyOf(sources);
  }

  @Override
  public List<AssetRef> dependencies() {
    return sources;
  }
}
