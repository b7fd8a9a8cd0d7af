package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the memory of an operator with thousands of columns in step with their number. An engine
 * holds a vector for each part of each expression, and a copy of all operands for each filter of an
 * aggregate.
 */
final class WidePlans {
  static final PlanRule RULE = PlanRule.ofOperators("wide-plans", WidePlans::rewrite);

  private static final int MANY_COLUMNS = 100;
  private static final int MANY_PARTS = 2000;
  private static final int FEW_PARTS = 5;
  private static final int MANY_FILTERS = 32;
  private static final Set<Reducer> SKIP_NULLS =
      EnumSet.of(
          Reducer.COUNT,
          Reducer.SUM,
          Reducer.AVERAGE,
          Reducer.MIN,
          Reducer.MAX,
          Reducer.ALL,
          Reducer.ANY);

  private WidePlans() {}

  private static Plan rewrite(Plan plan) {
    if (plan instanceof Plan.Project project
        && project.computed().size() > MANY_COLUMNS
        && project.computed().values().stream().mapToInt(WidePlans::parts).sum() > MANY_PARTS) {
      Map<Symbol, Scalar> computed = new LinkedHashMap<>(project.computed());
      computed.replaceAll(
          (symbol, value) ->
              parts(value) > FEW_PARTS && !ScalarFacts.varies(value)
                  ? Builtin.TRANSIENT.of(value.type(), value)
                  : value);
      return new Plan.Project(project.input(), project.kept(), computed);
    }
    if (plan instanceof Plan.Aggregate aggregate
        && aggregate.measures().values().stream()
                .filter(measure -> !measure.filter().equals(TRUE))
                .count()
            > MANY_FILTERS) {
      Map<Symbol, Measure> measures = new LinkedHashMap<>(aggregate.measures());
      measures.replaceAll((symbol, measure) -> unfiltered(measure));
      return new Plan.Aggregate(aggregate.input(), aggregate.keys(), aggregate.sets(), measures);
    }
    return plan;
  }

  private static int parts(Scalar value) {
    return 1 + value.children().stream().mapToInt(WidePlans::parts).sum();
  }

  private static Measure unfiltered(Measure measure) {
    if (!SKIP_NULLS.contains(measure.reducer())) {
      return measure;
    }
    Scalar value = measure.arguments().isEmpty() ? TRUE : measure.arguments().get(0);
    return new Measure(
        measure.reducer(),
        List.of(when(measure.filter(), value)),
        measure.distinct(),
        TRUE,
        measure.order(),
        measure.ignoreNulls());
  }
}
