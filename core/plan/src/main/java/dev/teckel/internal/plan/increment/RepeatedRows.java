package dev.teckel.internal.plan.increment;

import dev.teckel.internal.plan.node.Plan;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds an input that each run reads whole, and whose rows a plan gives even if no row is new. */
public final class RepeatedRows {
  /** In the place of an input, for rows that are always there and are none's. */
  private static final String NO_INPUT = "";

  private final Set<String> whole;
  private final IdentityHashMap<Plan, Optional<String>> known = new IdentityHashMap<>();

  private RepeatedRows(Set<String> whole) {
    this.whole = whole;
  }

  /** One of these inputs, unless the plan only looks them up. */
  public static Optional<String> in(Plan plan, Set<String> whole) {
    return new RepeatedRows(whole).of(plan).filter(input -> !input.equals(NO_INPUT));
  }

  private Optional<String> of(Plan plan) {
    if (!known.containsKey(plan)) {
      known.put(plan, find(plan));
    }
    return Objects.requireNonNull(known.get(plan));
  }

  private Optional<String> find(Plan plan) {
    List<Plan> sides = plan.inputs();
    if (plan instanceof Plan.Scan scan) {
      return Optional.of(scan.table().origin().asset()).filter(whole::contains);
    } else if (plan instanceof Plan.Values
        || (plan instanceof Plan.Aggregate totals && totals.keys().isEmpty())) {
      return ofAny(sides).or(() -> Optional.of(NO_INPUT));
    } else if (plan instanceof Plan.Join join) {
      return switch (join.type()) {
        case INNER, CROSS, LEFT_SEMI -> ofAll(sides);
        case LEFT, LEFT_ANTI -> of(join.left());
        case RIGHT -> of(join.right());
        case OUTER -> ofAny(sides);
      };
    } else if (plan instanceof Plan.SetOperation set) {
      return switch (set.kind()) {
        case UNION_ALL -> ofAny(sides);
        case INTERSECT, INTERSECT_ALL -> ofAll(sides);
        case EXCEPT, EXCEPT_ALL -> of(sides.get(0));
      };
    }
    return plan instanceof Plan.Unary || plan instanceof Plan.AsOfJoin
        ? of(sides.get(0))
        : Optional.empty();
  }

  private Optional<String> ofAny(List<Plan> sides) {
    return sides.stream().flatMap(side -> of(side).stream()).max(Comparator.naturalOrder());
  }

  private Optional<String> ofAll(List<Plan> sides) {
    return ofAny(sides).filter(input -> sides.stream().allMatch(side -> of(side).isPresent()));
  }
}
