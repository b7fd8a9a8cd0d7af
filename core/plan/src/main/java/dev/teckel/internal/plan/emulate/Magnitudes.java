package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Scalars.bits;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.List;
import java.util.OptionalLong;

/** How large a whole number can be, by the way in which it is made. */
final class Magnitudes {
  private static final double SMALL = 0x1p33;
  private static final double UNKNOWN = 0x1p63;

  private Magnitudes() {}

  /** Whether a call can neither overflow nor divide by zero. */
  static boolean fits(Scalar.Call call) {
    if (call.op() == Op.QUOTIENT || call.op() == Op.REMAINDER) {
      return ScalarFacts.wholeConstant(call.arguments().get(1)).orElse(0) > 0;
    }
    return of(call) < Math.scalb(0.99, bits(call.type()) - 1);
  }

  private static double of(Scalar value) {
    OptionalLong constant = ScalarFacts.wholeConstant(value);
    if (constant.isPresent()) {
      return Math.abs((double) constant.getAsLong());
    }
    double ofType = value.type().isWhole() ? Math.scalb(1.0, bits(value.type()) - 1) : UNKNOWN;
    if (value instanceof Scalar.Let let) {
      return Math.min(ofType, of(let.body()));
    }
    if (!(value instanceof Scalar.Call call)) {
      return ofType;
    }
    List<Scalar> operands = call.arguments();
    return switch (call.op()) {
      case ADD, SUBTRACT -> of(operands.get(0)) + of(operands.get(1));
      case MULTIPLY -> of(operands.get(0)) * of(operands.get(1));
      case NEGATE, ABS, WIDEN -> of(operands.get(0));
      case QUOTIENT ->
          of(operands.get(0)) / Math.max(1, ScalarFacts.wholeConstant(operands.get(1)).orElse(1));
      case REMAINDER -> of(operands.get(1));
      case LENGTH,
          SIZE,
          POSITION,
          INDEX_OF,
          CODE_POINT,
          TO_DAYS,
          YEAR,
          MONTH,
          DAY,
          DAY_OF_YEAR,
          ISO_WEEK ->
          SMALL;
      default -> ofType;
    };
  }
}
