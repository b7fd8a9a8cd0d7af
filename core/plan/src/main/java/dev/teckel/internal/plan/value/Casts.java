package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.structFrom;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.bits;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.floorDiv;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** {@code CAST} and {@code TRY_CAST}, as Spark has them in ANSI mode. */
public final class Casts {
  private Casts() {}

  /** A cast that fails the run where a value does not fit. */
  public static Scalar cast(Scalar value, DataType type, Origin at) {
    return convert(value, type, true, at);
  }

  /** A cast that gives NULL where a value does not fit. */
  public static Scalar tryCast(Scalar value, DataType type, Origin at) {
    return convert(value, type, false, at);
  }

  /** What {@code attempt} makes of the value, failing where that is NULL and the value is not. */
  public static Scalar orFail(Scalar value, UnaryOperator<Scalar> attempt, Failure failure) {
    return let(
        value,
        v -> {
          Scalar result = attempt.apply(v);
          return coalesce(result, when(isNotNull(v), failure.raise(Texts.of(v), result.type())));
        });
  }

  static Failure unreadable(DataType type, Origin at) {
    return new Failure(
        at,
        ErrorCode.TYPE,
        "cannot read",
        "as " + type,
        "correct the value, or use TRY_CAST to get NULL for such values");
  }

  private static Scalar convert(Scalar value, DataType type, boolean strict, Origin at) {
    DataType from = value.type();
    if (from.equals(type)) {
      return value;
    }
    if (from == SimpleType.NULL) {
      return Scalars.nullAs(value, type);
    }
    Optional<Scalar> folded = Constants.convert(value, type);
    if (folded.isPresent()) {
      return folded.get();
    }
    if (from == VARIANT) {
      return new JsonCast(strict ? JsonCast.Fit.CAST : JsonCast.Fit.TRY_CAST, at)
          .convert(value, type);
    }
    if (type == STRING) {
      return from == BINARY && strict
          ? orFail(value, Texts::utf8, unreadable(type, at))
          : from == BINARY
              ? Texts.utf8(value)
              : from == TIMESTAMP || from == TIMESTAMP_NTZ
                  ? let(value, v -> Idiom.TIMESTAMP_TEXT.of(Texts.of(v), v))
                  : Texts.of(value);
    }
    if (type == VARIANT) {
      return retype(op(Op.TO_JSON, STRING, Texts.withoutIntervals(value)), VARIANT);
    }
    Optional<Scalar> certain = nested(value, type, strict, at).or(() -> certain(value, type));
    if (certain.isPresent()) {
      return certain.get();
    }
    UnaryOperator<Scalar> attempt =
        v ->
            attempt(v, type)
                .orElseThrow(
                    () ->
                        Problems.mistyped(
                            at,
                            "casts " + from + " to " + type + ", and there is no such cast",
                            from.isNumeric() && type.isInterval()
                                ? "multiply by the unit, as in `n * INTERVAL 1 HOUR`"
                                : "compute the " + type + " with a function instead"));
    return strict ? orFail(value, attempt, unreadable(type, at)) : let(value, attempt);
  }

  private static Optional<Scalar> nested(Scalar value, DataType type, boolean strict, Origin at) {
    DataType from = value.type();
    if (from instanceof ArrayType && type instanceof ArrayType array) {
      return Optional.of(
          transform(value, (element, position) -> convert(element, array.element(), strict, at)));
    }
    if (from instanceof MapType && type instanceof MapType map) {
      return Optional.of(
          let(
              value,
              v -> {
                Scalar keys = convert(Maps.keys(v), new ArrayType(map.key()), strict, at);
                Scalar values = convert(Maps.values(v), new ArrayType(map.value()), strict, at);
                return strict ? Maps.checked(keys, values, at) : Maps.orNull(keys, values);
              }));
    }
    if (from instanceof StructType source
        && type instanceof StructType target
        && source.fields().size() == target.fields().size()) {
      return Optional.of(
          structFrom(
              value,
              target,
              (v, i) -> convert(field(v, i), target.fields().get(i).type(), strict, at)));
    }
    return Optional.empty();
  }

  /** The casts that every value survives. */
  private static Optional<Scalar> certain(Scalar value, DataType type) {
    DataType from = value.type();
    if (from.isNumeric() && type.isNumeric() && holds(type, from)) {
      return Optional.of(op(Op.WIDEN, type, value));
    }
    if (from == BOOLEAN && (type.isWhole() || type.isFloating())) {
      return Optional.of(op(Op.WIDEN, type, value));
    }
    if (from.isNumeric() && type == BOOLEAN) {
      return Optional.of(not(equal(value, number(0, from))));
    }
    if (from == STRING && type == BINARY) {
      return Optional.of(op(Op.UTF8_ENCODE, BINARY, value));
    }
    if (from.isDateOrTimestamp() && type == DATE) {
      return Optional.of(Times.date(value));
    }
    if (from.isDateOrTimestamp() && type.isDateOrTimestamp()) {
      return Optional.of(Times.fromMicros(Times.micros(value), type));
    }
    if (from.isDateOrTimestamp() && from != DATE && type == TIME) {
      return Optional.of(Times.fromMicros(Times.timeOfDay(value), TIME));
    }
    if (from == TIMESTAMP && type == LONG) {
      return Optional.of(floorDiv(Times.micros(value), Times.SECOND));
    }
    return from.isInterval() && type.isInterval()
        ? Intervals.convert(value, type)
        : Optional.empty();
  }

  private static boolean holds(DataType wide, DataType narrow) {
    if (wide.isFloating()) {
      return wide == DOUBLE || narrow != DOUBLE;
    }
    if (narrow.isFloating()) {
      return false;
    }
    if (wide instanceof DecimalType target) {
      DecimalType source = Widening.asDecimal(narrow);
      return target.scale() >= source.scale()
          && target.precision() - target.scale() >= source.precision() - source.scale();
    }
    return narrow.isWhole() && bits(narrow) <= bits(wide);
  }

  /** The casts that give NULL for some values. */
  private static Optional<Scalar> attempt(Scalar value, DataType type) {
    DataType from = value.type();
    if (from == STRING) {
      return Readers.read(value, type);
    }
    if (from.isNumeric() && type.isNumeric()) {
      return Optional.of(narrow(value, type));
    }
    if (from == BOOLEAN && type.isNumeric()) {
      return Optional.of(narrow(op(Op.WIDEN, INTEGER, value), type));
    }
    if (from == TIMESTAMP && type.isNumeric()) {
      return Optional.of(
          narrow(
              type.isWhole()
                  ? floorDiv(Times.micros(value), Times.SECOND)
                  : scaled(Times.micros(value), Times.SECOND),
              type));
    }
    if (from.isNumeric() && type == TIMESTAMP) {
      return Optional.of(Times.fromMicros(Arithmetic.countOf(value, Times.SECOND), TIMESTAMP));
    }
    if (from.isInterval() && from != MIXED_INTERVAL && type.isNumeric()) {
      return Optional.of(narrow(scaled(Intervals.count(value), Intervals.unit(from)), type));
    }
    // No number becomes an interval, whose type does not tell hours from seconds or years from
    // months.
    return Optional.empty();
  }

  /** A count of microseconds as exact seconds, or any other count as whole units. */
  private static Scalar scaled(Scalar count, long unit) {
    if (unit != Times.SECOND) {
      return quotient(count, unit);
    }
    return op(
        Op.MULTIPLY,
        new DecimalType(28, 6),
        op(Op.WIDEN, new DecimalType(20, 0), count),
        new Scalar.Constant(new BigDecimal("0.000001"), new DecimalType(7, 6)));
  }

  /** From one numeric type to another, or NULL. */
  static Scalar narrow(Scalar value, DataType type) {
    DataType from = value.type();
    if (from.equals(type)) {
      return value;
    }
    if (type.isWhole() && !from.isWhole()) {
      return op(Op.NARROW, type, op(Op.TRUNCATE, from, value));
    }
    if (from.isFloating() && type instanceof DecimalType decimal) {
      // A double is rounded as it is written. Past 15 digits only its text tells how that is.
      return let(
          op(Op.WIDEN, DOUBLE, value),
          v ->
              ifElse(
                  less(abs(v), real(Math.pow(10, 15 - decimal.scale()))),
                  op(Op.NARROW, type, Rounding.real(v, decimal.scale())),
                  op(Op.PARSE, type, op(Op.FORMAT, STRING, v))));
    }
    if (type == FLOAT && from == DOUBLE) {
      return let(
          value,
          v ->
              coalesce(
                  op(Op.NARROW, FLOAT, v),
                  op(Op.NARROW, FLOAT, times(v, real(Double.POSITIVE_INFINITY)))));
    }
    return op(Op.NARROW, type, value);
  }
}
