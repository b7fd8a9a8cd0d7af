package dev.teckel.model.source.aggregate;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Aggregates by each of the listed sets of columns (§8.42). */
public record GroupingSets(
    Origin origin, AssetRef from, List<List<ColumnName>> sets, List<Expression> aggregates)
    implements Source {
  public GroupingSets {
    sets = sets.stream().map(List::copyOf).toList();
    aggregates = List.copyOf(aggregates);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
