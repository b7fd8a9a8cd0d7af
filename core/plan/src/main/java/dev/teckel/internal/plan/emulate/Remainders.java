package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;

import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Texts;

/** The exact remainder of floating numbers, for an engine whose own is rounded. */
public final class Remainders {
  /** Splits a double into halves whose products are exact (Dekker, 1971). */
  private static final double SPLITTER = 0x1p27 + 1;

  private Remainders() {}

  public static Scalar of(Scalar dividend, Scalar divisor) {
    Scalar exact =
        let(op(Op.WIDEN, DOUBLE, dividend), op(Op.WIDEN, DOUBLE, divisor), Remainders::ofDoubles);
    return dividend.type() == DOUBLE ? exact : op(Op.NARROW, FLOAT, exact);
  }

  private static Scalar ofDoubles(Scalar a, Scalar b) {
    Scalar moderate =
        and(
            less(real(1e-100), abs(b)),
            less(abs(b), real(1e100)),
            less(abs(a), times(abs(b), real(0x1p52))));
    Scalar sign = ifElse(less(divide(real(1), a), real(0)), real(-1), real(1));
    return ifElse(
        moderate,
        times(sign, let(abs(a), abs(b), Remainders::ofPositive)),
        op(Op.PARSE, DOUBLE, HostFunction.REMAINDER.of(Texts.of(a), Texts.of(b))));
  }

  /** The quotient may have been rounded up to the next whole number. */
  private static Scalar ofPositive(Scalar a, Scalar b) {
    return let(
        let(op(Op.TRUNCATE, DOUBLE, divide(a, b)), q -> minus(minus(a, times(q, b)), lost(q, b))),
        rest -> ifElse(less(rest, real(0)), plus(rest, b), rest));
  }

  /** What the rounding of a product takes away. */
  private static Scalar lost(Scalar x, Scalar y) {
    return let(
        upperHalf(x),
        upperHalf(y),
        (xHigh, yHigh) -> {
          Scalar xLow = minus(x, xHigh);
          Scalar yLow = minus(y, yHigh);
          Scalar upper = minus(times(xHigh, yHigh), times(x, y));
          return plus(plus(plus(upper, times(xHigh, yLow)), times(xLow, yHigh)), times(xLow, yLow));
        });
  }

  private static Scalar upperHalf(Scalar value) {
    return let(times(value, real(SPLITTER)), scaled -> minus(scaled, minus(scaled, value)));
  }
}
