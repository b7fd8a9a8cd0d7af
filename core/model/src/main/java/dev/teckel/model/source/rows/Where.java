package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps the rows for which a condition is true (§8.2).
 *
 * @param views the assets that its subqueries read
 */
public record Where(Origin origin, AssetRef from, Expression filter, List<AssetRef> views)
    implements Source {
  public Where {
    views = List.copyOf(views);
  }

  /** A step whose subqueries, if it has any, read no asset. */
  public Where(Origin origin, AssetRef from, Expression filter) {
    this(origin, from, filter, List.of());
  }

  @Override
  public List<AssetRef> dependencies() {
    return Stream.concat(Stream.of(from), views.stream()).toList();
  }
}
