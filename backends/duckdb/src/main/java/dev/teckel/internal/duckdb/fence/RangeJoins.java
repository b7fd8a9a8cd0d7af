package dev.teckel.internal.duckdb.fence;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.isTrue;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.emulate.AsOfWindow;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.JoinKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The joins by inequalities that DuckDB 2.0.0 gets wrong (agreement/duckdb). */
final class RangeJoins {
  static final PlanRule RULE =
      new PlanRule("range-joins", query -> Rewriter.operators(query, RangeJoins::rewrite));

  private static final Set<Op> RANGES = EnumSet.range(Op.LESS, Op.GREATER_OR_EQUAL);

  private RangeJoins() {}

  private static Plan rewrite(Plan plan) {
    // It misses the matches of an array or struct that is not the first key.
    if (plan instanceof Plan.AsOfJoin join
        && join.keys().stream().anyMatch(key -> TypeTrees.isNested(key.children().get(0).type()))) {
      return AsOfWindow.of(join);
    }
    if (!(plan instanceof Plan.Join join) || join.type() == JoinType.INNER || !isByRanges(join)) {
      return plan;
    }
    // It takes the wrong rows for matched, given a third comparison and another kind of test.
    // So only two stay comparisons.
    List<Scalar> rest = new ArrayList<>(tests(join));
    rest.removeAll(rest.stream().filter(test -> isRange(test, join)).limit(2).toList());
    return new Plan.Join(
        join.type(),
        join.left(),
        join.right(),
        and(
            ScalarFacts.conjuncts(join.condition()).stream()
                .map(test -> rest.contains(test) ? isTrue(test) : test)
                .toList()));
  }

  /** Whether it has several tests of both sides, and no key to hash. */
  static boolean isByRanges(Plan.Join join) {
    return tests(join).size() > 1 && !hasKey(join);
  }

  static boolean hasKey(Plan.Join join) {
    Set<Symbol> left = Set.copyOf(join.left().outputs());
    Set<Symbol> right = Set.copyOf(join.right().outputs());
    return tests(join).stream().anyMatch(test -> JoinKey.of(test, left, right).isPresent());
  }

  private static List<Scalar> tests(Plan.Join join) {
    return ScalarFacts.conjuncts(join.condition()).stream()
        .filter(test -> isOfBothSides(test, join))
        .toList();
  }

  private static boolean isRange(Scalar test, Plan.Join join) {
    return test instanceof Scalar.Call call
        && RANGES.contains(call.op())
        && call.arguments().stream().noneMatch(side -> isOfBothSides(side, join));
  }

  private static boolean isOfBothSides(Scalar value, Plan.Join join) {
    Set<Symbol> columns = ScalarFacts.columns(value);
    return join.inputs().stream().noneMatch(side -> Collections.disjoint(columns, side.outputs()));
  }
}
