package dev.teckel.internal.plan.lower;

import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Joiner;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.combine.Join;
import java.util.List;

/** The {@code join} step, and the conditions that other steps share with it. */
final class Joins {
  private Joins() {}

  static Relation lower(Join step, Scope scope) {
    Relation rows = scope.relation(step.left());
    for (Join.Target target : step.right()) {
      Relation right = scope.relation(target.asset()).fresh();
      rows = Joiner.join(target.type(), rows, right, conditions(rows, right, target.on(), scope));
    }
    return rows;
  }

  /** Binds conditions over the columns of both sides. */
  static List<Scalar> conditions(Relation left, Relation right, List<Expression> on, Scope scope) {
    Computation both = scope.compute(left.showing(Columns.ofJoin(left.columns(), right.columns())));
    return on.stream()
        .flatMap(condition -> both.conjuncts(condition.tree()).stream())
        .flatMap(condition -> ScalarFacts.conjuncts(condition).stream())
        .toList();
  }
}
