package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/** Adds a column that takes the value of the first true branch (§8.20). */
public record Conditional(
    Origin origin,
    AssetRef from,
    ColumnName outputColumn,
    List<Branch> branches,
    Optional<Expression> otherwise)
    implements Source {
  public Conditional {
    branches = List.copyOf(branches);
  }

  /** A condition and the value that it selects. */
  public record Branch(Expression condition, Expression value) {}

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
