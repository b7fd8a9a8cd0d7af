package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.same;

import dev.teckel.internal.parser.expr.SourceExpressions;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Joiner;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.source.combine.LateralJoin;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Evaluates the steps once for each distinct value of the left columns that they name, all values
 * at once, and joins the result back (Neumann and Kemper, "Unnesting Arbitrary Queries").
 */
final class LateralJoinLowering {
  private LateralJoinLowering() {}

  static Relation lower(LateralJoin step, Scope scope) {
    Relation left = scope.relation(step.left());
    Relation right = scope.relation(step.right());
    List<Column> named = namedColumns(step, left, scope);
    List<Scalar> conditions = new ArrayList<>();
    if (!named.isEmpty()) {
      left = left.unordered().shared();
      right = perValue(left.showing(named).fresh(), right);
    }
    String previous = step.right().name();
    for (Source inner : step.steps()) {
      right = Lowerings.lower(inner, Map.of(previous, right), scope.planning());
      previous = inner.name();
    }
    List<Column> shown = right.columns().all();
    List<Column> hidden = right.outer().map(outer -> outer.columns().all()).orElse(List.of());
    Relation both =
        right
            .within(Optional.empty())
            .showing(Stream.concat(shown.stream(), hidden.stream()).toList())
            .fresh();
    Relation result = both.showing(both.columns().all().subList(0, shown.size()));
    for (int i = 0; i < named.size(); i++) {
      conditions.add(
          same(named.get(i).symbol(), both.columns().all().get(shown.size() + i).symbol()));
    }
    conditions.addAll(Joins.conditions(left, result, step.on(), scope));
    return Joiner.join(step.type(), left, result, conditions);
  }

  /**
   * The pairs of {@link #perValue} that meet conditions, as a join on them; empty for any other
   * rows. An engine would try a condition that can fail on every pair.
   */
  static Optional<Relation> joinedOn(Relation rows, List<Scalar> conditions) {
    if (rows.outer().isEmpty()
        || !(rows.plan() instanceof Plan.Join pairs)
        || !pairs.condition().equals(TRUE)) {
      return Optional.empty();
    }
    Relation joined =
        Joiner.join(
            pairs.type(),
            Relation.of(pairs.left(), List.of(), List.of()),
            Relation.of(pairs.right(), List.of(), List.of()),
            conditions.stream()
                .flatMap(condition -> ScalarFacts.conjuncts(condition).stream())
                .toList());
    return Optional.of(rows.on(joined.plan()));
  }

  /** Every right row beside every distinct left value. */
  private static Relation perValue(Relation left, Relation right) {
    Relation values = left.distinct().shared();
    Relation pairs =
        right.on(new Plan.Join(JoinType.INNER, values.plan(), right.plan(), TRUE), values.depth());
    return pairs.within(Optional.of(new Relation.Outer(values.columns(), values.query())));
  }

  private static List<Column> namedColumns(LateralJoin step, Relation left, Scope scope) {
    Set<Column> named = new LinkedHashSet<>();
    for (Source inner : step.steps()) {
      for (Expression expression : SourceExpressions.expressions(inner)) {
        for (Expr.Name name : Exprs.descendants(expression.tree(), Expr.Name.class)) {
          if (name.parts().size() > 1) {
            left.columns()
                .find(name.parts().get(0), name.parts().get(1), scope.at(name.span()))
                .ifPresent(named::add);
          }
        }
      }
    }
    return List.copyOf(named);
  }
}
