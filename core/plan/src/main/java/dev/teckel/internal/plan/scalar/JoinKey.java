package dev.teckel.internal.plan.scalar;

import dev.teckel.model.type.SimpleType;
import java.util.Optional;
import java.util.Set;

/** A value of each side of a join, which must be equal. An engine can hash them. */
public record JoinKey(Scalar left, Scalar right, boolean nullsEqual) {
  /** The key that a condition states, given the symbols of each side. */
  public static Optional<JoinKey> of(Scalar condition, Set<Symbol> left, Set<Symbol> right) {
    if (!(condition instanceof Scalar.Call call)
        || (call.op() != Op.EQUAL && call.op() != Op.SAME)) {
      return Optional.empty();
    }
    for (int i = 0; i < 2; i++) {
      Scalar a = call.arguments().get(i);
      Scalar b = call.arguments().get(1 - i);
      if (ScalarFacts.isOf(a, left) && ScalarFacts.isOf(b, right)) {
        return Optional.of(new JoinKey(a, b, call.op() == Op.SAME));
      }
    }
    return Optional.empty();
  }

  public Scalar condition() {
    return Scalars.op(nullsEqual ? Op.SAME : Op.EQUAL, SimpleType.BOOLEAN, left, right);
  }
}
