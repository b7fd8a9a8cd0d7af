package dev.teckel.internal.plan.compile;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.OptionalLong;

/**
 * What it takes to compute a plan again for another reader. It is beyond any bound for what costs
 * more than storing, or may give other rows.
 *
 * @param size the parts of its expressions
 * @param lookups its joins, each of many rows with a few
 */
record Repetition(long size, long lookups) {
  private static final Repetition FREE = new Repetition(0, 0);
  private static final Repetition NEVER = new Repetition(Integer.MAX_VALUE, 0);

  private static final int MOST_SIZE = 40;

  /** Storing a row and reading it again takes about as long as so many lookups. */
  private static final int MOST_LOOKUPS = 3;

  /** The large side of a lookup has so many times the rows of the other. */
  private static final int LARGER = 20;

  static boolean isCheap(Plan plan, int readers) {
    Repetition work = of(plan, false);
    return work.size <= MOST_SIZE && work.lookups * (readers - 1) <= MOST_LOOKUPS;
  }

  private static Repetition of(Plan plan, boolean isSmall) {
    if (plan instanceof Plan.Scan scan) {
      return isSmall || scan.table().isCheapToRepeat() ? FREE : NEVER;
    }
    if (plan instanceof Plan.Leaf || plan instanceof Plan.Shared) {
      return FREE;
    }
    if (plan instanceof Plan.Filter filter) {
      return of(filter.input(), isSmall).and(new Repetition(size(filter.condition()), 0));
    }
    if (plan instanceof Plan.Project project) {
      long size = project.computed().values().stream().mapToLong(Repetition::size).sum();
      return of(project.input(), isSmall).and(new Repetition(size, 0));
    }
    if (plan instanceof Plan.Join join && rows(join).isPresent()) {
      boolean leftIsSmall = rows(join.left()).orElseThrow() < rows(join).orElseThrow();
      return of(join.left(), isSmall || leftIsSmall)
          .and(of(join.right(), isSmall || !leftIsSmall))
          .and(new Repetition(size(join.condition()), 1));
    }
    return NEVER;
  }

  private Repetition and(Repetition other) {
    return new Repetition(size + other.size, lookups + other.lookups);
  }

  private static long size(Scalar value) {
    return value instanceof Scalar.Call call && call.op() == Op.UUID
        ? NEVER.size
        : 1 + value.children().stream().mapToLong(Repetition::size).sum();
  }

  /** The rows of the input that a plan takes one by one, if its source has told them. */
  private static OptionalLong rows(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      return scan.table().rows();
    }
    if (plan instanceof Plan.Filter
        || plan instanceof Plan.Project
        || plan instanceof Plan.Shared) {
      return rows(plan.inputs().get(0));
    }
    if (plan instanceof Plan.Join join && hasKey(join)) {
      long left = rows(join.left()).orElse(0);
      long right = left == 0 ? 0 : rows(join.right()).orElse(0);
      if (right > 0 && Math.min(left, right) <= Math.max(left, right) / LARGER) {
        return OptionalLong.of(Math.max(left, right));
      }
    }
    return OptionalLong.empty();
  }

  private static boolean hasKey(Plan.Join join) {
    return ScalarFacts.conjuncts(join.condition()).stream()
        .anyMatch(
            test ->
                test instanceof Scalar.Call call
                    && call.op() == Op.EQUAL
                    && call.arguments().stream().noneMatch(Scalar.Constant.class::isInstance));
  }
}
