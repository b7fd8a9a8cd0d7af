package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;

/** Rounds half away from zero. */
public final class Rounding {
  /** From here on a double has no fraction. */
  private static final double WHOLE_FROM = 0x1p52;

  private static final int LARGEST_SCALE = 308;

  private Rounding() {}

  public static Scalar round(Scalar number, int scale, Origin at) {
    DataType type = number.type();
    if (type.isFloating()) {
      return Casts.narrow(real(Casts.cast(number, DOUBLE, at), scale), type);
    }
    if (type.isWhole() && scale >= 0) {
      return number;
    }
    DataType result = type;
    boolean fits = false;
    if (type instanceof DecimalType decimal) {
      int digits = decimal.precision() - decimal.scale() + 1;
      int kept = Math.max(0, Math.min(decimal.scale(), scale));
      int precision = scale < 0 ? Math.max(digits, 1 - scale) : digits + kept;
      fits = precision <= DecimalType.MAX_PRECISION;
      result = new DecimalType(Math.min(precision, DecimalType.MAX_PRECISION), kept);
    }
    DataType rounded = result;
    UnaryOperator<Scalar> compute = v -> op(Op.ROUND, rounded, v, whole(scale));
    return fits ? compute.apply(number) : Casts.orFail(number, compute, unfit(rounded, at));
  }

  /** {@link Op#FLOOR} or {@link Op#CEIL}, keeping the type. */
  public static Scalar toWhole(Op op, Scalar number, Origin at) {
    DataType type = number.type();
    if (type.isWhole()) {
      return number;
    }
    // Adding zero takes the sign from a negative zero.
    return type.isFloating()
        ? plus(op(op, type, number), Scalars.number(0, type))
        : Casts.orFail(number, v -> op(op, type, v), unfit(type, at));
  }

  /** {@link Op#FLOOR} or {@link Op#CEIL} to a scale, under the type that {@link #round} gives. */
  public static Scalar toScale(Op op, Scalar number, int scale, Origin at) {
    BigDecimal unit = BigDecimal.ONE.scaleByPowerOfTen(-scale);
    return let(
        number,
        exact ->
            let(
                round(exact, scale, at),
                near -> {
                  Scalar step =
                      Casts.cast(
                          new Scalar.Constant(op == Op.CEIL ? unit : unit.negate(), DOUBLE),
                          near.type(),
                          at);
                  return ifElse(
                      Comparisons.compare(op == Op.CEIL ? Op.LESS : Op.GREATER, near, exact, at),
                      Casts.cast(
                          round(Arithmetic.apply(Op.ADD, near, step, at), scale, at),
                          near.type(),
                          at),
                      near);
                }));
  }

  private static Failure unfit(DataType type, Origin at) {
    return new Failure(
        at,
        ErrorCode.ARITHMETIC,
        "rounds",
        "and the result does not fit " + type,
        "cast the value to a wider type first");
  }

  /**
   * Rounds a double as it is written, so that 1.005 gives 1.01 although the double lies just below.
   * It is compared with the double that is nearest to the halfway point, which one exact division
   * gives.
   */
  static Scalar real(Scalar number, int scale) {
    if (scale > LARGEST_SCALE) {
      return number;
    }
    Scalar factor =
        Scalars.real(BigDecimal.TEN.pow(Math.min(Math.abs(scale), LARGEST_SCALE)).doubleValue());
    UnaryOperator<Scalar> up =
        v -> scale == 0 ? v : scale > 0 ? times(v, factor) : divide(v, factor);
    UnaryOperator<Scalar> down =
        v -> scale == 0 ? v : scale > 0 ? divide(v, factor) : times(v, factor);
    return let(
        number,
        v ->
            let(
                op(Op.FLOOR, DOUBLE, up.apply(abs(v))),
                below -> {
                  Scalar steps =
                      ifElse(
                          less(abs(v), down.apply(plus(below, Scalars.real(0.5)))),
                          below,
                          plus(below, 1));
                  Scalar signed =
                      let(
                          steps,
                          s -> ifElse(less(v, Scalars.real(0)), minus(Scalars.real(0), s), s));
                  return ifElse(less(below, Scalars.real(WHOLE_FROM)), down.apply(signed), v);
                }));
  }
}
