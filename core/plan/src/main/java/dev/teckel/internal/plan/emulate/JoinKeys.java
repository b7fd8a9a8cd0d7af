package dev.teckel.internal.plan.emulate;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.JoinKey;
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
public record JoinKeys(List<JoinKey> pairs, Scalar rightFilter, Scalar residual) {

  public static JoinKeys of(Plan.Join join) {
    Set<Symbol> left = new HashSet<>(join.left().outputs());
    Set<Symbol> right = new HashSet<>(join.right().outputs());
    boolean inner = isInner(join);
    boolean keepsRight = join.type() == JoinType.RIGHT || join.type() == JoinType.OUTER;
    List<JoinKey> pairs = new ArrayList<>();
    List<Scalar> filters = new ArrayList<>();
    List<Scalar> rest = new ArrayList<>();
    for (Scalar part : ScalarFacts.conjuncts(join.condition())) {
      Optional<JoinKey> pair = JoinKey.of(part, left, right);
      if (pair.isPresent()) {
        pairs.add(pair.get());
      } else if (inner || !ScalarFacts.isPure(part) || part.equals(Scalars.TRUE)) {
        rest.add(part);
      } else if (ScalarFacts.isOf(part, right) && !keepsRight) {
        filters.add(part);
      } else if (ScalarFacts.isOf(part, right)) {
        pairs.add(new JoinKey(Scalars.TRUE, part, false));
      } else if (ScalarFacts.isOf(part, left)) {
        pairs.add(new JoinKey(part, Scalars.TRUE, false));
      } else {
        rest.add(part);
      }
    }
    return new JoinKeys(pairs, Scalars.and(filters), Scalars.and(rest));
  }

  public static boolean isInner(Plan.Join join) {
    return join.type() == JoinType.INNER || join.type() == JoinType.CROSS;
  }
}
