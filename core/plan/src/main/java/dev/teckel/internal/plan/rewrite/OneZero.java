package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.List;

/**
 * Where either of the two zeros could stand for both, makes it the one without a sign: in the keys
 * of groups and sets, and in extremes. Left alone, an engine takes the one that it meets first.
 */
final class OneZero {
  static final PlanRule RULE = PlanRule.ofOperators("one-zero", OneZero::rewrite);

  private OneZero() {}

  private static Plan rewrite(Plan plan) {
    return Rewriter.withKeys(plan, OneZero::unsigned, OneZero::unsigned);
  }

  private static Plan unsigned(Plan plan, List<Symbol> columns) {
    return Rewriter.changing(
        plan,
        columns.stream().filter(column -> column.type().isFloating()).distinct().toList(),
        OneZero::unsigned);
  }

  /**
   * DuckDB 2.0 needs this too. It takes the extreme of a bare column from Parquet's statistics,
   * where the greatest of floats is NaN if they may hold one (doubts/parquet).
   */
  private static Measure unsigned(Measure measure) {
    return (measure.reducer() == Reducer.MIN || measure.reducer() == Reducer.MAX)
            && measure.arguments().get(0).type().isFloating()
        ? measure.withArguments(List.of(unsigned(measure.arguments().get(0))))
        : measure;
  }

  private static Scalar unsigned(Scalar value) {
    return op(Op.ADD, value.type(), value, number(0, value.type()));
  }
}
