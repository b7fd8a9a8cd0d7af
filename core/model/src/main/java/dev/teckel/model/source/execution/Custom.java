package dev.teckel.model.source.execution;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Map;

/** Applies a registered component (§8.31). */
public record Custom(Origin origin, AssetRef from, String component, Map<String, String> options)
    implements Source {
  public Custom {
    options = Copies.ordered(options);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
