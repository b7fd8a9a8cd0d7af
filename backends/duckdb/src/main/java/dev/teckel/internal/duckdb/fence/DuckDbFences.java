package dev.teckel.internal.duckdb.fence;

import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import java.util.List;

/** The rules of this package. They come after all others, which could undo them. */
public final class DuckDbFences {
  private DuckDbFences() {}

  public static Query apply(Query query) {
    return PlanRule.apply(
        List.of(LimitedRollups.RULE, RangeJoins.RULE, DerivedNulls.RULE, LookedUpValues.RULE),
        query);
  }
}
