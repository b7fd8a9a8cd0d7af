package dev.teckel.internal.plan.emulate;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The condition of a join, taken apart for an engine that joins only on equal keys.
 *
 * @param rightFilter what a right row must pass to be joined at all
 * @param residual what remains to be tested on each pair of rows with equal keys
 */
public record JoinKeys(List<Pair> pairs, Scalar rightFilter, Scalar residual) {
  /** A value of each side, which must be equal. */
  public record Pair(Scalar left, Scalar right, boolean nullsEqual) {}

  public static JoinKeys of(Plan.Join join) {
    Set<Symbol> left = new HashSet<>(join.left().outputs());
    Set<Symbol> right = new HashSet<>(join.right().outputs());
    boolean inner = isInner(join);
    boolean keepsRight = join.type() == JoinType.RIGHT || join.type() == JoinType.OUTER;
    List<Pair> pairs = new ArrayList<>();
    List<Scalar> filters = new ArrayList<>();
    List<Scalar> rest = new ArrayList<>();
    for (Scalar part : ScalarFacts.conjuncts(join.condition())) {
      Optional<Pair> pair = pair(part, left, right);
      if (pair.isPresent()) {
        pairs.add(pair.get());
      } else if (inner || !ScalarFacts.isPure(part) || part.equals(Scalars.TRUE)) {
        rest.add(part);
      } else if (isOf(part, right) && !keepsRight) {
        filters.add(part);
      } else if (isOf(part, right)) {
        pairs.add(new Pair(Scalars.TRUE, part, false));
      } else if (isOf(part, left)) {
        pairs.add(new Pair(part, Scalars.TRUE, false));
      } else {
        rest.add(part);
      }
    }
    return new JoinKeys(pairs, Scalars.and(filters), Scalars.and(rest));
  }

  public static boolean isInner(Plan.Join join) {
    return join.type() == JoinType.INNER || join.type() == JoinType.CROSS;
  }

  private static Optional<Pair> pair(Scalar part, Set<Symbol> left, Set<Symbol> right) {
    if (!(part instanceof Scalar.Call call) || (call.op() != Op.EQUAL && call.op() != Op.SAME)) {
      return Optional.empty();
    }
    Scalar a = call.arguments().get(0);
    Scalar b = call.arguments().get(1);
    boolean same = call.op() == Op.SAME;
    if (isOf(a, left) && isOf(b, right)) {
      return Optional.of(new Pair(a, b, same));
    }
    return isOf(b, left) && isOf(a, right) ? Optional.of(new Pair(b, a, same)) : Optional.empty();
  }

  private static boolean isOf(Scalar value, Set<Symbol> side) {
    Set<Symbol> columns = ScalarFacts.columns(value);
    return !columns.isEmpty() && side.containsAll(columns);
  }
}
