package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.whole;

import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * Multiplies and rounds decimals in 64 bits where their values fit them. The type of a product has
 * the digits of both factors, which few values use, and 128 bits take several times as long.
 */
final class NarrowDecimals {
  static final PlanRule RULE = PlanRule.ofCalls("narrow-decimals", NarrowDecimals::rewrite);

  /** The digits that 64 bits hold. */
  private static final int DIGITS = 18;

  private static final int LARGEST_SCALE = 10;

  private NarrowDecimals() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (!(call.type() instanceof DecimalType to)
        || call.arguments().isEmpty()
        || !(call.arguments().get(0).type() instanceof DecimalType from)) {
      return call;
    }
    Scalar first = call.arguments().get(0);
    if (call.op() == Op.MULTIPLY) {
      return product(first, call.arguments().get(1), to).orElse(call);
    }
    // A cast rounds in the same way, and in one step.
    boolean rounds =
        call.op() == Op.NARROW
            || (call.op() == Op.ROUND && call.arguments().get(1).equals(whole(to.scale())));
    return rounds && to.scale() < from.scale() ? rounded(first, from, to) : call;
  }

  private static Scalar rounded(Scalar number, DecimalType from, DecimalType to) {
    if (from.precision() <= DIGITS || from.scale() > LARGEST_SCALE) {
      return op(Op.NARROW, to, number);
    }
    // One digit is left for rounding up.
    DecimalType narrow = new DecimalType(DIGITS - 1, from.scale());
    return let(
        number,
        value ->
            ifElse(
                exceeds(value, narrow.precision()),
                op(Op.NARROW, to, value),
                op(
                    Op.NARROW,
                    to,
                    op(
                        Op.NARROW,
                        new DecimalType(DIGITS, to.scale()),
                        op(Op.NARROW, narrow, value)))));
  }

  /** The factors share the digits evenly, unless one needs fewer. */
  private static Optional<Scalar> product(Scalar left, Scalar right, DecimalType to) {
    DecimalType a = (DecimalType) left.type();
    DecimalType b = (DecimalType) right.type();
    if (to.precision() <= DIGITS
        || Math.max(a.precision(), b.precision()) > DIGITS
        || to.scale() > LARGEST_SCALE) {
      return Optional.empty();
    }
    int digits = Math.min(a.precision(), Math.max(DIGITS / 2, DIGITS - b.precision()));
    return Optional.of(
        let(
            left,
            right,
            (x, y) ->
                ifElse(
                    or(
                        exceeds(beforeWidening(left, x), digits),
                        exceeds(beforeWidening(right, y), DIGITS - digits)),
                    op(Op.MULTIPLY, to, x, y),
                    op(Op.WIDEN, to, op(Op.MULTIPLY, new DecimalType(DIGITS, to.scale()), x, y)))));
  }

  /** The column of whole numbers that a factor was widened from, or else its stand-in. */
  private static Scalar beforeWidening(Scalar factor, Scalar standIn) {
    return factor instanceof Scalar.Call call
            && call.op() == Op.WIDEN
            && call.arguments().get(0) instanceof Symbol column
            && column.type().isWhole()
            && Widening.asDecimal(column.type()).equals(factor.type())
        ? column
        : standIn;
  }

  /** Plain comparisons, which an engine can settle from a file's statistics. */
  private static Scalar exceeds(Scalar value, int digits) {
    DecimalType type = Widening.asDecimal(value.type());
    if (type.precision() <= digits) {
      return FALSE;
    }
    if (value.type().isWhole()) {
      long limit = BigDecimal.TEN.pow(digits).longValueExact();
      return or(
          atMost(value, number(-limit, value.type())), atMost(number(limit, value.type()), value));
    }
    BigDecimal limit =
        BigDecimal.ONE.scaleByPowerOfTen(digits - type.scale()).setScale(type.scale());
    return or(
        atMost(value, new Scalar.Constant(limit.negate(), type)),
        atMost(new Scalar.Constant(limit, type), value));
  }
}
