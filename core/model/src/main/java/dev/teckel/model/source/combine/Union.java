package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Gives the rows of every source (§8.6). */
public record Union(Origin origin, List<AssetRef> sources, boolean all, ColumnMatch match)
    implements Source {
  public Union {
    sources = List.copyOf(sources);
  }

  @Override
  public List<AssetRef> dependencies() {
    return sources;
  }
}
