package dev.teckel.model.source.aggregate;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.Source;
import java.util.List;

/** Aggregates the rows of each group (§8.3). */
public record Group(
    Origin origin, AssetRef from, List<ColumnOrExpression> by, List<Expression> aggregates)
    implements Source {
  public Group {
    by = List.copyOf(by);
    aggregates = List.copyOf(aggregates);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
