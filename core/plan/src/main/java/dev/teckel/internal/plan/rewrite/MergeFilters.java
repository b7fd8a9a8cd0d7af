package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Scalars.and;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.stream.Stream;

/** Makes one filter of two that follow each other, if neither can fail or vary. */
final class MergeFilters {
  static final PlanRule RULE = PlanRule.ofOperators("merge-filters", MergeFilters::merged);

  private MergeFilters() {}

  private static Plan merged(Plan plan) {
    if (plan instanceof Plan.Filter outer
        && outer.input() instanceof Plan.Filter inner
        && ScalarFacts.isPure(inner.condition())
        && ScalarFacts.isPure(outer.condition())) {
      return new Plan.Filter(
          inner.input(),
          and(
              Stream.of(inner.condition(), outer.condition())
                  .flatMap(condition -> ScalarFacts.conjuncts(condition).stream())
                  .toList()));
    }
    return plan;
  }
}
