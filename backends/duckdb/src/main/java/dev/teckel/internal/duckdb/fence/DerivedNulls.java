package dev.teckel.internal.duckdb.fence;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.isTrue;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a test false where it would be NULL, if it reads a field or a {@code CASE}. Where
 * statistics say that a test is true or NULL, DuckDB 2.0.0 only asks whether the scanned column is
 * NULL (files/engine-readers).
 */
final class DerivedNulls {
  static final PlanRule RULE =
      new PlanRule(
          "derived-nulls", query -> Rewriter.operators(query, new DerivedNulls()::rewrite));

  private static final Set<Op> COMPARISONS = EnumSet.range(Op.EQUAL, Op.SAME);

  private final Set<Symbol> derived = new HashSet<>();

  private DerivedNulls() {}

  private Plan rewrite(Plan plan) {
    if (plan instanceof Plan.Project project) {
      project.computed().entrySet().stream()
          .filter(column -> isDerived(column.getValue()))
          .forEach(column -> derived.add(column.getKey()));
    } else if (plan instanceof Plan.SetOperation union) {
      for (Query branch : union.branches()) {
        for (int i = 0; i < branch.columns().size(); i++) {
          if (derived.contains(branch.columns().get(i))) {
            derived.add(union.outputs().get(i));
          }
        }
      }
    } else if (plan instanceof Plan.Filter filter) {
      return new Plan.Filter(filter.input(), guarded(filter.condition()));
    } else if (plan instanceof Plan.Join join) {
      return new Plan.Join(join.type(), join.left(), join.right(), guarded(join.condition()));
    }
    return plan;
  }

  private Scalar guarded(Scalar condition) {
    List<Scalar> tests = ScalarFacts.conjuncts(condition);
    return tests.stream().anyMatch(this::isAtRisk)
        ? and(tests.stream().map(test -> isAtRisk(test) ? isTrue(test) : test).toList())
        : condition;
  }

  /** The key of a join is not, and nor is a bare comparison, by which row groups are skipped. */
  private boolean isAtRisk(Scalar test) {
    List<Scalar> sides = test.children();
    return isDerived(test)
        && !(test instanceof Scalar.Call call
            && COMPARISONS.contains(call.op())
            && (sides.stream().allMatch(this::isBare)
                || sides.stream().noneMatch(side -> ScalarFacts.columns(side).isEmpty())));
  }

  private boolean isBare(Scalar value) {
    return isField(value)
        ? isBare(value.children().get(0))
        : value.children().isEmpty() && !isDerived(value);
  }

  private boolean isDerived(Scalar value) {
    return value instanceof Scalar.Case
        || isField(value)
        || (value instanceof Symbol column && derived.contains(column))
        || value.children().stream().anyMatch(this::isDerived);
  }

  private static boolean isField(Scalar value) {
    return value instanceof Scalar.Call call && call.op() == Op.FIELD;
  }
}
