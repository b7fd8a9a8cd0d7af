package dev.teckel.internal.plan.compile;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * The order in which a plan's rows come by themselves. An engine keeps a file's order through
 * row-wise operators, so a sort by the file's ordinal, and with it the ordinal, can be left out.
 */
final class NaturalOrder {
  private NaturalOrder() {}

  static boolean gives(Plan plan, List<SortKey> keys) {
    List<SortKey> natural = of(plan);
    return natural.size() >= keys.size() && natural.subList(0, keys.size()).equals(keys);
  }

  /** An operator that is not named here gives none, which costs at most a sort. */
  private static List<SortKey> of(Plan plan) {
    if (plan instanceof Plan.Project
        || plan instanceof Plan.Filter
        || plan instanceof Plan.Shared) {
      return of(plan.inputs().get(0));
    }
    if (plan instanceof Plan.Scan scan) {
      return scan.ordinal().stream().map(SortKey::ascending).toList();
    }
    if (plan instanceof Plan.SetOperation union) {
      return union.order().stream().map(SortKey::ascending).toList();
    }
    if (plan instanceof Plan.Sort sort) {
      return sort.ordinal().map(ordinal -> List.of(SortKey.ascending(ordinal))).orElse(sort.keys());
    }
    if (plan instanceof Plan.Unnest unnest) {
      // Elements follow their row only where no two rows tie.
      List<SortKey> rows = of(unnest.input());
      return rows.stream().anyMatch(key -> key.symbol().isOrdinal())
          ? Stream.concat(rows.stream(), unnest.position().stream().map(SortKey::ascending))
              .toList()
          : rows;
    }
    return plan instanceof Plan.Limit limit ? limit.keys() : List.of();
  }
}
