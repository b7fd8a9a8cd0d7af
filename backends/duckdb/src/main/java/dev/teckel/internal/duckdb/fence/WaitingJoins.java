package dev.teckel.internal.duckdb.fence;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.model.source.combine.JoinType;

/**
 * In some joins of DuckDB 2.0.0, a thread that has no more rows waits for the others. A write to
 * partitions waits for that thread before it flushes, and so the statement never ends.
 */
public final class WaitingJoins {
  private WaitingJoins() {}

  /** Whether the rows of a plan may come straight from such a join. */
  public static boolean feed(Plan plan) {
    return plan instanceof Plan.AsOfJoin
        || plan instanceof Plan.RawSql
        || (plan instanceof Plan.SetOperation set && set.kind() != Plan.SetKind.UNION_ALL)
        || (plan instanceof Plan.Join join
            && (join.type() != JoinType.INNER || RangeJoins.isByRanges(join)))
        || (!(plan instanceof Plan.Aggregate)
            && plan.inputs().stream().anyMatch(WaitingJoins::feed));
  }
}
