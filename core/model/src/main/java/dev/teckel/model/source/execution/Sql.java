package dev.teckel.model.source.execution;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/**
 * Runs one read-only query (§8.22).
 *
 * @param tree the parsed query, or nothing for one in the backend's own dialect
 */
public record Sql(
    Origin origin, String query, Span querySpan, List<AssetRef> views, Optional<QueryTree> tree)
    implements Source {
  public Sql {
    views = List.copyOf(views);
  }

  /** A query in the backend's own dialect. */
  public Sql(Origin origin, String query, Span querySpan, List<AssetRef> views) {
    this(origin, query, querySpan, views, Optional.empty());
  }

  /** Whether the query is in the backend's own dialect. */
  public boolean isNative() {
    return tree.isEmpty();
  }

  @Override
  public List<AssetRef> dependencies() {
    return views;
  }
}
