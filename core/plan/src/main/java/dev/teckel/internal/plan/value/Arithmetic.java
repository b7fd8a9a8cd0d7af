package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;

import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;

/** Checked arithmetic on numbers. */
public final class Arithmetic {
  /** Spark keeps at least this many digits after the point when a result passes 38 digits. */
  private static final int LEAST_SCALE = 6;

  private Arithmetic() {}

  /** {@link Op#ADD}, {@link Op#SUBTRACT} or {@link Op#MULTIPLY}. */
  public static Scalar apply(Op op, Scalar left, Scalar right, Origin at) {
    List<Scalar> operands = operands(left, right, at);
    Scalar a = operands.get(0);
    Scalar b = operands.get(1);
    if (a.type() instanceof DecimalType x && b.type() instanceof DecimalType y) {
      int scale = op == Op.MULTIPLY ? x.scale() + y.scale() : Math.max(x.scale(), y.scale());
      int precision =
          1
              + (op == Op.MULTIPLY
                  ? x.precision() + y.precision()
                  : Math.max(x.precision() - x.scale(), y.precision() - y.scale()) + scale);
      if (precision <= DecimalType.MAX_PRECISION) {
        return op(op, new DecimalType(precision, scale), a, b);
      }
      DecimalType bounded =
          new DecimalType(
              DecimalType.MAX_PRECISION,
              Math.max(
                  DecimalType.MAX_PRECISION - precision + scale, Math.min(scale, LEAST_SCALE)));
      return checked(a, symbol(op), b, (p, q) -> op(op, bounded, p, q), at);
    }
    BinaryOperator<Scalar> compute =
        op == Op.ADD ? Scalars::plus : op == Op.SUBTRACT ? Scalars::minus : Scalars::times;
    return a.type().isFloating() ? compute.apply(a, b) : checked(a, symbol(op), b, compute, at);
  }

  private static String symbol(Op op) {
    return op == Op.ADD ? "+" : op == Op.SUBTRACT ? "-" : "*";
  }

  /** What {@code compute} gives, failing where that is NULL and no operand is. */
  static Scalar checked(
      Scalar left, String symbol, Scalar right, BinaryOperator<Scalar> compute, Origin at) {
    return let(
        left,
        right,
        (a, b) -> {
          Scalar result = compute.apply(a, b);
          return overflow(result.type(), at).whereNull(result, List.of(a, b), shown(a, symbol, b));
        });
  }

  public static Failure overflow(DataType type, Origin at) {
    return new Failure(
        at,
        ErrorCode.ARITHMETIC,
        "computes",
        "and the result does not fit " + type,
        type.isNumeric()
            ? "cast the operands to a wider type first"
            : "check the values for one that is far out of range");
  }

  private static Scalar shown(Scalar a, String symbol, Scalar b) {
    return concat(Texts.of(a), text(" " + symbol + " "), Texts.of(b));
  }

  public static Scalar ratio(Scalar left, Scalar right, Origin at) {
    return nonZero(asDouble(left, at), "/", asDouble(right, at), Scalars::divide, at);
  }

  public static Scalar asDouble(Scalar value, Origin at) {
    return Casts.cast(Coercion.numeric(value, at), DOUBLE, at);
  }

  /** The remainder, with the dividend's sign, or never negative for a positive divisor. */
  public static Scalar modulo(Scalar left, Scalar right, boolean positive, Origin at) {
    List<Scalar> operands = operands(left, right, at);
    List<Scalar> common = Coercion.unify(operands, at);
    DataType type = common.get(0).type();
    // The least whole number divided by -1 overflows, so its remainder is NULL to an engine.
    BinaryOperator<Scalar> plain =
        (a, b) ->
            type.isWhole() && ScalarFacts.wholeConstant(b).orElse(-1) == -1
                ? coalesce(
                    op(Op.REMAINDER, type, a, b), when(allPresent(List.of(a, b)), number(0, type)))
                : op(Op.REMAINDER, type, a, b);
    Scalar result =
        nonZero(
            common.get(0),
            "%",
            common.get(1),
            (a, b) ->
                positive
                    ? let(
                        plain.apply(a, b),
                        r ->
                            ifElse(
                                and(less(r, number(0, type)), less(number(0, type), b)),
                                plus(r, b),
                                r))
                    : plain.apply(a, b),
            at);
    if (operands.get(0).type() instanceof DecimalType x
        && operands.get(1).type() instanceof DecimalType y
        && type instanceof DecimalType wide) {
      int digits =
          positive
              ? y.precision() - y.scale()
              : Math.min(x.precision() - x.scale(), y.precision() - y.scale());
      return Casts.narrow(
          result, new DecimalType(Math.max(1, digits + wide.scale()), wide.scale()));
    }
    return result;
  }

  /** The quotient of exact numbers without its fraction, as a long. */
  public static Scalar wholeQuotient(Scalar left, Scalar right, Origin at) {
    List<Scalar> exact = new ArrayList<>();
    for (Scalar operand : List.of(left, right)) {
      Scalar number = operand.type() == DOUBLE ? Constants.asDecimal(operand) : operand;
      exact.add(number.type() instanceof DecimalType ? number : Coercion.count(number, at));
    }
    // Both are counted in the smaller of their last digits.
    int scale =
        exact.stream()
            .mapToInt(number -> Widening.asDecimal(number.type()).scale())
            .max()
            .orElse(0);
    Scalar unit =
        Constants.decimal(BigDecimal.TEN.pow(Math.min(scale, DecimalType.MAX_PRECISION - 1)))
            .orElseThrow();
    exact.replaceAll(
        number -> Casts.cast(scale == 0 ? number : apply(Op.MULTIPLY, number, unit, at), LONG, at));
    return nonZero(
        exact.get(0),
        "div",
        exact.get(1),
        (a, b) ->
            checked(
                a,
                "div",
                b,
                (p, q) -> ifElse(equal(q, whole(-1)), times(p, q), op(Op.QUOTIENT, LONG, p, q)),
                at),
        at);
  }

  static Scalar nonZero(
      Scalar left, String symbol, Scalar right, BinaryOperator<Scalar> compute, Origin at) {
    Failure failure =
        new Failure(
            at,
            ErrorCode.ARITHMETIC,
            "divides by zero in",
            "",
            "use try_divide(a, b) or nullif(b, 0) to get NULL instead");
    return let(
        left,
        right,
        (a, b) -> {
          Scalar result = compute.apply(a, b);
          return ifElse(
              and(equal(b, number(0, b.type())), isNotNull(a)),
              failure.raise(shown(a, symbol, b), result.type()),
              result);
        });
  }

  /** {@link Op#NEGATE} or {@link Op#ABS}. */
  public static Scalar sign(Op op, Scalar operand, Origin at) {
    if (operand.type().isInterval() && operand.type() != MIXED_INTERVAL) {
      return Intervals.fromCount(sign(op, Intervals.count(operand), at), operand.type());
    }
    Scalar value = Coercion.numeric(operand, at);
    DataType type = value.type();
    if (!type.isWhole()) {
      return op(op, type, value);
    }
    OptionalLong constant = ScalarFacts.wholeConstant(value);
    if (constant.isPresent() && constant.getAsLong() >= 0) {
      return op == Op.ABS ? value : number(-constant.getAsLong(), type);
    }
    return Casts.orFail(
        value,
        v -> op(op, type, v),
        new Failure(
            at,
            ErrorCode.ARITHMETIC,
            "changes the sign of",
            "and the result does not fit " + type,
            "cast the value to a wider type first"));
  }

  /**
   * A number of units as a whole count of their parts, such as seconds as microseconds; NULL on
   * overflow.
   */
  public static Scalar countOf(Scalar number, long parts) {
    if (number.type().isWhole()) {
      return times(resize(number, LONG), parts);
    }
    return op(Op.NARROW, LONG, Rounding.real(times(op(Op.WIDEN, DOUBLE, number), parts), 0));
  }

  /** Both operands under one type, or both as decimals. */
  private static List<Scalar> operands(Scalar left, Scalar right, Origin at) {
    Scalar a =
        left.type() == SimpleType.NULL && right.type().isNumeric()
            ? Scalars.nullAs(left, right.type())
            : Coercion.numeric(left, at);
    Scalar b =
        right.type() == SimpleType.NULL
            ? Scalars.nullAs(right, a.type())
            : Coercion.numeric(right, at);
    if (a.type() instanceof DecimalType || b.type() instanceof DecimalType) {
      Scalar x = Constants.asDecimal(a);
      Scalar y = Constants.asDecimal(b);
      if (!x.type().isFloating() && !y.type().isFloating()) {
        return List.of(
            Casts.cast(x, Widening.asDecimal(x.type()), at),
            Casts.cast(y, Widening.asDecimal(y.type()), at));
      }
    }
    return Coercion.unify(List.of(a, b), at);
  }
}
