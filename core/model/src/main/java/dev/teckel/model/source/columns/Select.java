package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives the listed columns and expressions (§8.1).
 *
 * @param views the assets that its subqueries read
 */
public record Select(
    Origin origin, AssetRef from, List<ColumnOrExpression> columns, List<AssetRef> views)
    implements Source {
  public Select {
    columns = List.copyOf(columns);
    views = List.copyOf(views);
  }

  /** A step whose subqueries, if it has any, read no asset. */
  public Select(Origin origin, AssetRef from, List<ColumnOrExpression> columns) {
    this(origin, from, columns, List.of());
  }

  @Override
  public List<AssetRef> dependencies() {
    return Stream.concat(Stream.of(from), views.stream()).toList();
  }
}
