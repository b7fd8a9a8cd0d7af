package dev.teckel.internal.execution.profile;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Which asset added each operator. Pruning copies operators, so each is known by the parts that a
 * copy shares with it.
 */
public final class Owners {
  private final Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Object, String> assets = new IdentityHashMap<>();

  /** Gives an asset what is new in its plan and its order. */
  public synchronized void claim(String asset, Plan plan, List<SortKey> order) {
    order.forEach(key -> assets.putIfAbsent(key, asset));
    if (seen.add(plan)) {
      marks(plan).forEach(mark -> assets.putIfAbsent(mark, asset));
      plan.inputs().forEach(input -> claim(asset, input, List.of()));
    }
  }

  /** Several assets, where their steps were merged into one operator. */
  synchronized List<String> of(Plan plan) {
    return marks(plan).stream().map(assets::get).filter(Objects::nonNull).distinct().toList();
  }

  private static Collection<?> marks(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return project.computed().values().stream()
          .filter(value -> !(value instanceof Symbol || value instanceof Scalar.Constant))
          .toList();
    }
    if (plan instanceof Plan.Filter filter) {
      return ScalarFacts.conjuncts(filter.condition());
    }
    if (plan instanceof Plan.Join join) {
      return List.of(join.condition());
    }
    if (plan instanceof Plan.AsOfJoin join) {
      return List.of(join.closeness());
    }
    if (plan instanceof Plan.SetOperation set) {
      return set.outputs();
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return List.of(aggregate.sets());
    }
    if (plan instanceof Plan.Window window) {
      return window.measures().keySet();
    }
    if (plan instanceof Plan.Sort sort) {
      return sort.keys().stream().limit(1).toList();
    }
    if (plan instanceof Plan.Limit limit) {
      return limit.keys().stream().limit(1).toList();
    }
    if (plan instanceof Plan.Unnest unnest) {
      return List.of(unnest.element());
    }
    return plan instanceof Plan.RawSql query ? List.of(query.origin()) : List.of();
  }
}
