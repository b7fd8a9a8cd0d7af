package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where either of the two zeros could stand for both, makes it the one without a sign: in the keys
 * of groups and sets, and in extremes. Left alone, an engine takes the one that it meets first.
 */
final class OneZero {
  static final PlanRule RULE = PlanRule.ofOperators("one-zero", OneZero::rewrite);

  private OneZero() {}

  private static Plan rewrite(Plan plan) {
    if (plan instanceof Plan.Aggregate groups) {
      Map<Symbol, Measure> measures = new LinkedHashMap<>(groups.measures());
      measures.replaceAll((column, measure) -> unsigned(measure));
      return new Plan.Aggregate(
          unsigned(groups.input(), groups.keys()), groups.keys(), groups.sets(), measures);
    }
    if (plan instanceof Plan.SetOperation set && set.kind() != Plan.SetKind.UNION_ALL) {
      List<Query> branches =
          set.branches().stream()
              .map(branch -> new Query(unsigned(branch.plan(), branch.columns()), branch.columns()))
              .toList();
      return new Plan.SetOperation(set.kind(), branches, set.outputs(), set.order());
    }
    return plan;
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
