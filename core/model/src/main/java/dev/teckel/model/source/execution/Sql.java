package dev.teckel.model.source.execution;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Runs one read-only query in the backend's own dialect (§8.22). */
public record Sql(Origin origin, String query, Span querySpan, List<AssetRef> views)
    implements Source {
  public Sql {
    views = List.copyOf(views);
  }

  @Override
  public List<AssetRef> dependencies() {
    return views;
  }
}
