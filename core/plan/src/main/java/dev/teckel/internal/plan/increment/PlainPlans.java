package dev.teckel.internal.plan.increment;

import dev.teckel.internal.plan.compile.PlanCompiler;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes a query a tree without shared or unused parts, if the same inputs give the same rows. */
public final class PlainPlans {
  /** Engines plan recursively, and a tree repeats what several steps read. */
  private static final int MOST_OPERATORS = 1000;

  private PlainPlans() {}

  public static Query of(Query query) throws Obstacle {
    if (size(query.plan(), new IdentityHashMap<>()) > MOST_OPERATORS) {
      throw new Obstacle("has more than " + MOST_OPERATORS + " operators before it");
    }
    Query tree = PlanCompiler.asTree(query);
    AtomicBoolean varies = new AtomicBoolean();
    Rewriter.expressions(
        tree,
        value -> {
          varies.compareAndSet(false, ScalarFacts.varies(value));
          return value;
        });
    if (varies.get()) {
      throw new Obstacle("makes random values");
    }
    return tree;
  }

  private static int size(Plan plan, IdentityHashMap<Plan, Integer> known) throws Obstacle {
    if (plan instanceof Plan.RawSql) {
      throw new Obstacle("is a native query");
    }
    if (plan instanceof Plan.Stored) {
      throw new Obstacle("calls a service");
    }
    if (!known.containsKey(plan)) {
      int size = 1;
      for (Plan input : plan.inputs()) {
        size = Math.min(size + size(input, known), MOST_OPERATORS + 1);
      }
      known.put(plan, size);
    }
    return Objects.requireNonNull(known.get(plan));
  }

  /** The scans of a tree, from left to right. */
  public static List<Plan.Scan> scans(Plan plan) {
    return plan instanceof Plan.Scan scan
        ? List.of(scan)
        : plan.inputs().stream().flatMap(input -> scans(input).stream()).toList();
  }

  /** A tree with other nodes in the places of some. */
  public static Query replace(Query tree, IdentityHashMap<Plan, Plan> nodes) {
    return new Query(replace(tree.plan(), nodes), tree.columns());
  }

  private static Plan replace(Plan plan, IdentityHashMap<Plan, Plan> nodes) {
    Plan other = nodes.get(plan);
    return other != null ? other : Rewriter.withInputs(plan, input -> replace(input, nodes));
  }
}
