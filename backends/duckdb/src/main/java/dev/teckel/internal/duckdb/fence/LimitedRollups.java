package dev.teckel.internal.duckdb.fence;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import java.util.List;
import java.util.Optional;

/**
 * DuckDB 2.0.0 computes one set of keys from the groups of another, and may then never end if a
 * limit takes many rows as they come (agreement/duckdb). So below a limit they are sorted first.
 */
final class LimitedRollups {
  static final PlanRule RULE =
      new PlanRule(
          "limited-rollups", query -> new Query(rewrite(query.plan(), false), query.columns()));

  private LimitedRollups() {}

  private static Plan rewrite(Plan plan, boolean isLimited) {
    boolean inputsAre = plan instanceof Plan.Limit limit ? limit.keys().isEmpty() : isLimited;
    Plan rebuilt = Rewriter.withInputs(plan, input -> rewrite(input, inputsAre));
    return isLimited
            && plan instanceof Plan.Aggregate groups
            && groups.sets().size() > 1
            && !groups.keys().isEmpty()
        ? new Plan.Sort(rebuilt, List.of(SortKey.ascending(groups.keys().get(0))), Optional.empty())
        : rebuilt;
  }
}
