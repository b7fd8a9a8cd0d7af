package dev.teckel.internal.duckdb.fence;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.whole;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A join of DuckDB 2.0.0 gives what it has looked up as a dictionary, and a later join or filter
 * fails unless every batch has the one of the first (agreement/duckdb). So on the way there, a
 * column is copied if only some of its batches may come through untouched.
 */
final class LookedUpValues {
  static final PlanRule RULE =
      new PlanRule(
          "looked-up-values", query -> new Query(rewrite(query.plan(), false), query.columns()));

  private LookedUpValues() {}

  /** DuckDB may compute a window or a set operation by a join. */
  private static Plan rewrite(Plan plan, boolean isMatched) {
    boolean inputsAre =
        plan instanceof Plan.Filter
            || plan instanceof Plan.Window
            || plan.inputs().size() > 1
            || (isMatched && !(plan instanceof Plan.Aggregate));
    Plan rebuilt = Rewriter.withInputs(plan, input -> rewrite(input, inputsAre));
    return isMatched && plan.inputs().stream().anyMatch(LookedUpValues::looksUp)
        ? Rewriter.changing(
            rebuilt,
            uneven(plan).stream().filter(column -> !TypeTrees.isNested(column.type())).toList(),
            column -> element(array(column.type(), List.of(column)), whole(1)))
        : rebuilt;
  }

  private static boolean looksUp(Plan plan) {
    return plan instanceof Plan.Join
        || (!(plan instanceof Plan.Aggregate)
            && plan.inputs().stream().anyMatch(LookedUpValues::looksUp));
  }

  /** A row that is repeated through a whole batch becomes a constant. */
  private static List<Symbol> uneven(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return project.computed().entrySet().stream()
          .filter(column -> choices(column.getValue()).anyMatch(Symbol.class::isInstance))
          .map(Map.Entry::getKey)
          .toList();
    }
    if (plan instanceof Plan.Join join && !RangeJoins.hasKey(join) && !isOneRow(join.right())) {
      return join.outputs();
    }
    return plan instanceof Plan.Unnest spread ? spread.kept() : List.of();
  }

  private static boolean isOneRow(Plan plan) {
    return plan instanceof Plan.Project project
        ? isOneRow(project.input())
        : plan instanceof Plan.Aggregate total && total.keys().isEmpty();
  }

  /** The values that a {@code CASE} or a {@code coalesce} may pass on. */
  private static Stream<Scalar> choices(Scalar value) {
    Stream<Scalar> own =
        value instanceof Scalar.Case choice
            ? Stream.concat(
                choice.branches().stream().map(Scalar.When::value), Stream.of(choice.otherwise()))
            : value instanceof Scalar.Call call && call.op() == Op.COALESCE
                ? call.arguments().stream()
                : Stream.empty();
    return own.flatMap(choice -> Stream.concat(Stream.of(choice), choices(choice)));
  }
}
