package dev.teckel.model.source.aggregate;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Aggregates by every prefix of the columns (§8.23). */
public record Rollup(Origin origin, AssetRef from, List<ColumnName> by, List<Expression> aggregates)
    implements Source {
  public Rollup {
    by = List.copyOf(by);
    aggregates = List.copyOf(aggregates);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
