package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Composites.upTo;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DAY_INTERVAL;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.TIME_INTERVAL;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Intervals;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Arrays whose length is an argument. */
final class Series {
  /**
   * The longest array that {@code sequence} and {@code array_repeat} make, since it is built in
   * memory at once.
   */
  private static final long LONGEST = 100_000_000;

  private Series() {}

  static Scalar bounded(Invocation call, Scalar count) {
    Failure failure =
        new Failure(
            call.at(),
            ErrorCode.LIMIT,
            "asks for an array of",
            "elements, and the limit is " + LONGEST,
            "make several shorter arrays");
    return let(count, n -> ifElse(less(whole(LONGEST), n), failure.raise(Texts.of(n), LONG), n));
  }

  static Scalar sequence(Invocation call) {
    List<Scalar> ends = Coercion.unify(List.of(call.value(0), call.value(1)), call.at());
    DataType type = ends.get(0).type();
    if (!type.isWhole() && !type.isDateOrTimestamp()) {
      throw call.needs(0, "a whole number, a date or a timestamp");
    }
    DataType stepType = type.isWhole() ? LONG : call.has(2) ? call.value(2).type() : DAY_INTERVAL;
    if (!type.isWhole()
        && (!stepType.isInterval()
            || stepType == MIXED_INTERVAL
            || (type == DATE && stepType == TIME_INTERVAL))) {
      throw call.needs(
          2,
          type == DATE
              ? "an interval of days or of months"
              : "an interval of months, or of days and smaller units");
    }
    UnaryOperator<Scalar> place =
        end ->
            type.isWhole()
                ? resize(end, LONG)
                : stepType == MONTH_INTERVAL ? Times.monthNumber(end) : Times.micros(end);
    long unit = type.isWhole() ? 1 : Times.DAY;
    return let(
        ends.get(0),
        ends.get(1),
        (start, stop) -> {
          Scalar given =
              !call.has(2)
                  ? ifElse(less(stop, start), whole(-unit), whole(unit))
                  : type.isWhole() ? call.count(2) : Intervals.count(call.value(2));
          return let(
              given,
              step -> {
                Scalar steps =
                    ifElse(
                        equal(step, whole(0)),
                        whole(0),
                        coalesce(
                            op(
                                Op.QUOTIENT,
                                LONG,
                                minus(place.apply(stop), place.apply(start)),
                                step),
                            whole(Long.MAX_VALUE - 1)));
                Scalar count = bounded(call, plus(steps, 1));
                Scalar all =
                    type.isWhole() && !call.has(2)
                        ? series(start, count, step)
                        : transform(
                            upTo(count),
                            (n, position) -> stepped(start, times(plus(n, -1), step), stepType));
                Scalar inside =
                    stepType == MONTH_INTERVAL
                        ? filter(
                            all,
                            (item, position) ->
                                ifElse(
                                    less(step, whole(0)), atMost(stop, item), atMost(item, stop)))
                        : all;
                Scalar astray =
                    or(
                        and(less(start, stop), atMost(step, whole(0))),
                        and(less(stop, start), atMost(whole(0), step)));
                Scalar failure =
                    call.rejects(
                            "as bounds, and its step does not lead from one to the other",
                            "give a step with the other sign, or leave it out")
                        .raise(concat(Texts.of(start), text(" to "), Texts.of(stop)), all.type());
                return when(
                    allPresent(List.of(start, stop, step)), ifElse(astray, failure, inside));
              });
        });
  }

  /** By a step of one, up or down, which cannot overflow. */
  private static Scalar series(Scalar start, Scalar count, Scalar step) {
    Scalar first = resize(start, LONG);
    Scalar longs =
        op(Op.SERIES, new ArrayType(LONG), first, plus(first, times(plus(count, -1), step)), step);
    return start.type() == LONG
        ? longs
        : transform(longs, (n, position) -> resize(n, start.type()));
  }

  private static Scalar stepped(Scalar start, Scalar offset, DataType stepType) {
    DataType type = start.type();
    if (type.isWhole()) {
      return resize(plus(resize(start, LONG), offset), type);
    }
    if (stepType == MONTH_INTERVAL) {
      return Times.addMonths(start, offset);
    }
    return type == DATE
        ? Times.fromDays(plus(Times.days(start), quotient(offset, Times.DAY)))
        : Times.fromMicros(plus(Times.micros(start), offset), type);
  }
}
