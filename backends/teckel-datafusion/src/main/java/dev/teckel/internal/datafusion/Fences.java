package dev.teckel.internal.datafusion;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Keeps DataFusion 55 from the optimisations that the cases in agreement/steps show to be wrong.
 */
final class Fences {
  private Fences() {}

  static Query apply(Query query) {
    return Rewriter.operators(query, Fences::fenced);
  }

  private static Plan fenced(Plan plan) {
    // A condition that names no column would move below a total, but none moves below a limit.
    if (plan instanceof Plan.Aggregate total && total.keys().isEmpty()) {
      return new Plan.Limit(total, List.of(), 0, OptionalLong.of(1));
    }
    return plan instanceof Plan.Limit limit && !limit.keys().isEmpty() && holdsUnion(limit)
        ? withOpaqueKeys(limit)
        : plan;
  }

  private static boolean holdsUnion(Plan plan) {
    return plan instanceof Plan.SetOperation || plan.inputs().stream().anyMatch(Fences::holdsUnion);
  }

  /**
   * The search for the first rows leaves out a key that is constant in each branch of a union, and
   * yet shares its threshold between the branches.
   */
  private static Plan withOpaqueKeys(Plan.Limit limit) {
    Map<Symbol, Scalar> copies = new LinkedHashMap<>();
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : limit.keys()) {
      Symbol copy = new Symbol(key.symbol().type());
      copies.put(copy, Lambdas.opaque(key.symbol()));
      keys.add(new SortKey(copy, key.descending(), key.nullsFirst()));
    }
    Plan input = new Plan.Project(limit.input(), limit.input().outputs(), copies);
    return new Plan.Project(
        new Plan.Limit(input, keys, limit.offset(), limit.count()), limit.outputs(), Map.of());
  }
}
