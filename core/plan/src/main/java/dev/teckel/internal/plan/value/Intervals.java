package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DAY_INTERVAL;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIME_INTERVAL;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Intervals, which are counts of months or microseconds, and their arithmetic (§10.4). */
public final class Intervals {
  /**
   * A constant shift below this, about 3,000 years, takes no real date out of range and needs no
   * guard.
   */
  private static final long HARMLESS_MICROS = 1_000_000 * Times.DAY;

  private static final long HARMLESS_MONTHS = 36_000;
  private static final StructType PARTS =
      new StructType(
          List.of(new StructType.Field("months", INTEGER), new StructType.Field("micros", LONG)));

  private Intervals() {}

  /** How many of its counts make the unit in which an interval is cast to a number. */
  static long unit(DataType type) {
    return type == MONTH_INTERVAL ? 1 : type == DAY_INTERVAL ? Times.DAY : Times.SECOND;
  }

  /** The months or microseconds of an interval that is not mixed. */
  public static Scalar count(Scalar interval) {
    return interval.type() == MONTH_INTERVAL
        ? resize(retype(interval, INTEGER), LONG)
        : retype(interval, LONG);
  }

  public static Scalar fromCount(Scalar count, DataType type) {
    return retype(type == MONTH_INTERVAL ? resize(count, INTEGER) : count, type);
  }

  public static Scalar mixed(Scalar months, Scalar micros) {
    return let(
        resize(months, INTEGER),
        micros,
        (m, u) ->
            when(allPresent(List.of(m, u)), retype(op(Op.STRUCT, PARTS, m, u), MIXED_INTERVAL)));
  }

  public static Scalar months(Scalar interval) {
    return interval.type() == MIXED_INTERVAL
        ? resize(field(parts(interval), 0), LONG)
        : interval.type() == MONTH_INTERVAL ? count(interval) : whole(0);
  }

  public static Scalar micros(Scalar interval) {
    return interval.type() == MIXED_INTERVAL
        ? field(parts(interval), 1)
        : interval.type() == MONTH_INTERVAL ? whole(0) : count(interval);
  }

  private static Scalar parts(Scalar mixed) {
    return mixed instanceof Scalar.Call call && call.op() == Op.RETYPE
        ? call.arguments().get(0)
        : retype(mixed, PARTS);
  }

  static Optional<Scalar> convert(Scalar interval, DataType type) {
    DataType from = interval.type();
    if (type == MIXED_INTERVAL) {
      return Optional.of(mixed(months(interval), micros(interval)));
    }
    if (from == DAY_INTERVAL && type == TIME_INTERVAL) {
      return Optional.of(retype(interval, type));
    }
    return from == TIME_INTERVAL && type == DAY_INTERVAL
        ? Optional.of(fromCount(times(quotient(count(interval), Times.DAY), Times.DAY), type))
        : Optional.empty();
  }

  /** A date, timestamp or time plus or minus an interval. */
  public static Scalar shift(Scalar moment, Scalar interval, int sign, Origin at) {
    OptionalLong months = ScalarFacts.wholeConstant(months(interval));
    OptionalLong micros = ScalarFacts.wholeConstant(micros(interval));
    boolean belowDay =
        interval.type() == TIME_INTERVAL
            || (micros.isPresent() && micros.getAsLong() % Times.DAY != 0);
    Scalar start = moment.type() == DATE && belowDay ? Casts.cast(moment, TIMESTAMP, at) : moment;
    BinaryOperator<Scalar> move =
        (m, i) -> shifted(m, times(months(i), sign), times(micros(i), sign));
    if (start.type() == DATE && interval.type() == MIXED_INTERVAL && micros.isEmpty()) {
      return Arithmetic.checked(start, sign > 0 ? "+" : "-", wholeDays(interval, at), move, at);
    }
    if (months.isEmpty()
        || micros.isEmpty()
        || Math.abs(months.getAsLong() / HARMLESS_MONTHS) > 0
        || Math.abs(micros.getAsLong() / HARMLESS_MICROS) > 0
        || moment.type() == TIME) {
      return Arithmetic.checked(start, sign > 0 ? "+" : "-", interval, move, at);
    }
    if (start instanceof Scalar.Constant constant && constant.value() != null) {
      LocalDateTime result =
          Constants.moment(constant.value())
              .orElseThrow()
              .plusMonths(sign * months.getAsLong())
              .plus(sign * micros.getAsLong(), ChronoUnit.MICROS);
      return new Scalar.Constant(Constants.as(result, start.type()), start.type());
    }
    return shifted(start, whole(sign * months.getAsLong()), whole(sign * micros.getAsLong()));
  }

  private static Scalar wholeDays(Scalar mixed, Origin at) {
    return Casts.orFail(
        mixed,
        i -> when(equal(remainder(micros(i), Times.DAY), whole(0)), i),
        new Failure(
            at,
            ErrorCode.TYPE,
            "moves a date by",
            "which is no whole number of days",
            "cast the date to a timestamp first"));
  }

  private static Scalar shifted(Scalar moment, Scalar months, Scalar micros) {
    Scalar start = months.equals(whole(0)) ? moment : Times.addMonths(moment, months);
    if (micros.equals(whole(0))) {
      return start;
    }
    if (moment.type() == DATE) {
      return let(
          micros,
          u ->
              Times.fromDays(
                  plus(
                      Times.days(start),
                      when(equal(remainder(u, Times.DAY), whole(0)), quotient(u, Times.DAY)))));
    }
    Scalar sum = plus(Times.micros(start), micros);
    return Times.fromMicros(
        moment.type() == TIME ? let(sum, s -> when(within(s, 0, Times.DAY - 1), s)) : sum,
        moment.type());
  }

  /** A date plus or minus a number of days. */
  public static Scalar addDays(Scalar date, Scalar days, int sign, Origin at) {
    OptionalLong constant = ScalarFacts.wholeConstant(days);
    if (constant.isPresent() && constant.getAsLong() / (HARMLESS_MICROS / Times.DAY) == 0) {
      return shift(date, fromCount(times(days, Times.DAY), DAY_INTERVAL), sign, at);
    }
    return Arithmetic.checked(
        date,
        sign > 0 ? "+" : "-",
        days,
        (d, n) -> Times.fromDays(plus(Times.days(d), times(n, sign))),
        at);
  }

  static Scalar between(Scalar end, Scalar start, Origin at) {
    List<Scalar> both = Coercion.unify(List.of(end, start), at);
    return fromCount(
        minus(Times.micros(both.get(0)), Times.micros(both.get(1))),
        both.get(0).type() == DATE ? DAY_INTERVAL : TIME_INTERVAL);
  }

  static Scalar sum(Scalar left, Scalar right, int sign, Origin at) {
    DataType type = Coercion.meet(left.type(), right.type(), at);
    return Arithmetic.checked(
        left,
        sign > 0 ? "+" : "-",
        right,
        (a, b) ->
            of(
                plus(months(a), times(months(b), sign)),
                plus(micros(a), times(micros(b), sign)),
                type),
        at);
  }

  static Scalar scale(Scalar interval, Scalar factor, Origin at) {
    boolean whole = factor.type().isWhole();
    DataType type = interval.type() == DAY_INTERVAL && !whole ? TIME_INTERVAL : interval.type();
    Scalar by = Casts.cast(factor, whole ? LONG : DOUBLE, at);
    return Arithmetic.checked(
        interval,
        "*",
        by,
        (i, f) -> {
          UnaryOperator<Scalar> scaled =
              count ->
                  whole
                      ? times(count, f)
                      : Arithmetic.countOf(times(op(Op.WIDEN, DOUBLE, count), f), 1);
          return of(scaled.apply(months(i)), scaled.apply(micros(i)), type);
        },
        at);
  }

  static Scalar divided(Scalar interval, Scalar divisor, Origin at) {
    DataType type = interval.type() == DAY_INTERVAL ? TIME_INTERVAL : interval.type();
    return Arithmetic.nonZero(
        interval,
        "/",
        divisor,
        (i, d) -> {
          UnaryOperator<Scalar> part =
              count -> Arithmetic.countOf(divide(op(Op.WIDEN, DOUBLE, count), d), 1);
          return Arithmetic.checked(
              i, "/", d, (a, b) -> of(part.apply(months(i)), part.apply(micros(i)), type), at);
        },
        at);
  }

  private static Scalar of(Scalar months, Scalar micros, DataType type) {
    return type == MIXED_INTERVAL
        ? mixed(months, micros)
        : fromCount(type == MONTH_INTERVAL ? months : micros, type);
  }
}
