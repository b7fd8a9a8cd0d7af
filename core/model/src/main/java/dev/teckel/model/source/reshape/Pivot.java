package dev.teckel.model.source.reshape;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Turns the values of a column, all of them if none is listed, into columns (§8.16). */
public record Pivot(
    Origin origin,
    AssetRef from,
    List<ColumnName> groupBy,
    ColumnName pivotColumn,
    List<String> values,
    List<Expression> aggregates)
    implements Source {
  public Pivot {
    groupBy = List.copyOf(groupBy);
    values = List.copyOf(values);
    aggregates = List.copyOf(aggregates);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
