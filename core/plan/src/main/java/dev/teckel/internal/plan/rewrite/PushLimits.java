package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.OptionalLong;

/**
 * Tells a scan how many rows a limit takes, if it takes them in the input's own order, and the scan
 * has every condition between the two. The limit stays.
 */
final class PushLimits {
  static final PlanRule RULE = PlanRule.ofOperators("push-limits", PushLimits::pushed);

  private PushLimits() {}

  private static Plan pushed(Plan plan) {
    return plan instanceof Plan.Limit limit && limit.count().isPresent()
        ? below(limit, limit, 0)
        : plan;
  }

  private static Plan below(Plan.Limit limit, Plan plan, int conditions) {
    return Rewriter.withInputs(plan, input -> push(limit, input, conditions));
  }

  private static Plan push(Plan.Limit limit, Plan plan, int conditions) {
    if (plan instanceof Plan.Project) {
      return below(limit, plan, conditions);
    }
    if (plan instanceof Plan.Filter filter) {
      return below(limit, plan, conditions + ScalarFacts.conjuncts(filter.condition()).size());
    }
    long rows = limit.offset() + limit.count().orElseThrow();
    if (plan instanceof Plan.Scan scan
        && scan.table().skipsRows()
        && scan.conditions().size() == conditions
        && rows >= 0
        && scan.ordinal().stream().map(SortKey::ascending).toList().containsAll(limit.keys())) {
      return new Plan.Scan(
          scan.table(), scan.columns(), scan.ordinal(), scan.conditions(), OptionalLong.of(rows));
    }
    return plan;
  }
}
