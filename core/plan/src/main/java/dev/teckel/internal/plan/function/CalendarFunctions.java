package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.floorMod;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIME_INTERVAL;

import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Intervals;
import dev.teckel.internal.plan.value.Rounding;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moving through the calendar, and intervals. */
final class CalendarFunctions {
  private static final Map<String, UnaryOperator<Scalar>> UNITS = units();
  private static final List<String> WEEKDAYS =
      List.of("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");

  /** Monday, 5 January 1970, so that buckets of weeks start on Mondays. */
  private static final long FIRST_MONDAY = 4 * Times.DAY;

  static final List<Definition> ALL =
      List.of(
          scalar(
              "date_add(date, days)",
              "date",
              "Adds days.",
              call -> Intervals.addDays(call.date(0), call.count(1), 1, call.at())),
          scalar(
              "date_sub(date, days)",
              "date",
              "Subtracts days.",
              call -> Intervals.addDays(call.date(0), call.count(1), -1, call.at())),
          scalar(
              "date_diff|datediff(end, start)",
              "integer",
              "Counts the calendar days from `start` to `end`.",
              call -> resize(minus(Times.days(call.date(0)), Times.days(call.date(1))), INTEGER)),
          scalar(
              "add_months(date, n)",
              "date",
              "Adds months, stopping at the end of a shorter one.",
              call ->
                  Intervals.shift(
                      call.date(0),
                      Intervals.fromCount(
                          Casts.cast(call.count(1), INTEGER, call.at()), MONTH_INTERVAL),
                      1,
                      call.at())),
          scalar(
              "months_between(end, start, roundOff?)",
              "double",
              "Gives the months from `start` to `end`, a part of one in 31 days, by default to eight decimals.",
              CalendarFunctions::monthsBetween),
          scalar(
              "last_day(date)",
              "date",
              "Gives the last day of the month.",
              call -> lastDay(call.date(0))),
          scalar(
              "next_day(date, dayOfWeek)",
              "date",
              "Gives the next later date on a weekday, named in English in full or by two or three letters.",
              CalendarFunctions::nextDay),
          scalar(
              "date_trunc(unit, expr)",
              "timestamp",
              "Gives the start of the year, quarter, month, week (a Monday), day, hour, minute, second or millisecond.",
              call -> Times.fromMicros(call.choice(0, UNITS).apply(call.moment(1)), TIMESTAMP)),
          scalar(
              "time_bucket(interval, timestamp)",
              "as `timestamp`",
              "Gives the start of the bucket of that width. Buckets start at 1970, and those of whole weeks on a Monday.",
              CalendarFunctions::bucket),
          scalar(
              "make_interval(years?, months?, weeks?, days?, hours?, mins?, secs?)",
              "interval",
              "Builds a mixed interval.",
              call ->
                  built(
                      call,
                      parts ->
                          Intervals.mixed(
                              months(parts),
                              plus(
                                  times(parts.get(2), 7 * Times.DAY), micros(parts.subList(3, 7)))),
                      6,
                      7)),
          scalar(
              "make_ym_interval(years?, months?)",
              "interval year to month",
              "Builds an interval of months.",
              call ->
                  built(call, parts -> Intervals.fromCount(months(parts), MONTH_INTERVAL), -1, 2)),
          scalar(
              "make_dt_interval(days?, hours?, mins?, secs?)",
              "interval day to second",
              "Builds an interval of days and smaller units.",
              call ->
                  built(call, parts -> Intervals.fromCount(micros(parts), TIME_INTERVAL), 3, 4)));

  private CalendarFunctions() {}

  private static Map<String, UnaryOperator<Scalar>> units() {
    Map<String, UnaryOperator<Scalar>> units = new HashMap<>();
    Map.of("year", 12L, "yyyy", 12L, "yy", 12L, "quarter", 3L, "month", 1L, "mon", 1L, "mm", 1L)
        .forEach((name, months) -> units.put(name, moment -> startOfMonths(moment, months)));
    Map.of(
            "week",
            7 * Times.DAY,
            "day",
            Times.DAY,
            "dd",
            Times.DAY,
            "hour",
            Times.HOUR,
            "minute",
            Times.MINUTE,
            "second",
            Times.SECOND,
            "millisecond",
            1000L,
            "microsecond",
            1L)
        .forEach((name, micros) -> units.put(name, moment -> startOfSpan(moment, micros)));
    return units;
  }

  private static Scalar startOfMonths(Scalar moment, long width) {
    if (12 % width == 0) {
      return Times.micros(let(Times.date(moment), date -> startWithinYear(date, width)));
    }
    return Times.micros(
        Times.fromMonthNumber(
            let(
                Times.monthNumber(moment),
                months -> minus(months, floorMod(plus(months, -1970L * 12), width)))));
  }

  private static Scalar startWithinYear(Scalar date, long months) {
    Scalar month = Times.part(Op.MONTH, date);
    Scalar first =
        months == 1
            ? month
            : months == 12 ? whole(1) : plus(times(quotient(plus(month, -1), months), months), 1);
    return op(Op.MAKE_DATE, DATE, Times.part(Op.YEAR, date), first, whole(1));
  }

  private static Scalar startOfSpan(Scalar moment, long width) {
    long origin = width % (7 * Times.DAY) == 0 ? FIRST_MONDAY : 0;
    return let(
        Times.micros(moment), micros -> minus(micros, floorMod(plus(micros, -origin), width)));
  }

  private static Scalar bucket(Invocation call) {
    DataType kind = call.value(0).type();
    long width = kind.isInterval() ? ScalarFacts.wholeConstant(call.value(0)).orElse(0) : 0;
    if (width <= 0) {
      throw call.needs(0, "an interval literal above zero, of months or of days and smaller units");
    }
    Scalar moment = call.moment(1);
    Scalar start =
        kind == MONTH_INTERVAL ? startOfMonths(moment, width) : startOfSpan(moment, width);
    Scalar result = Times.fromMicros(start, moment.type() == DATE ? TIMESTAMP : moment.type());
    return moment.type() == DATE && kind != TIME_INTERVAL ? Times.date(result) : result;
  }

  private static Scalar monthsBetween(Invocation call) {
    UnaryOperator<Scalar> isLast =
        moment -> equal(Times.part(Op.DAY, Times.fromDays(plus(Times.days(moment), 1))), whole(1));
    UnaryOperator<Scalar> seconds =
        moment ->
            plus(
                times(Times.part(Op.DAY, moment), Times.DAY / Times.SECOND),
                quotient(Times.timeOfDay(moment), Times.SECOND));
    Scalar months =
        let(
            call.moment(0),
            call.moment(1),
            (end, start) ->
                plus(
                    op(Op.WIDEN, DOUBLE, minus(Times.monthNumber(end), Times.monthNumber(start))),
                    ifElse(
                        or(
                            equal(Times.part(Op.DAY, end), Times.part(Op.DAY, start)),
                            and(isLast.apply(end), isLast.apply(start))),
                        real(0),
                        divide(
                            op(Op.WIDEN, DOUBLE, minus(seconds.apply(end), seconds.apply(start))),
                            real(31 * 86_400)))));
    return call.flag(2, true) ? Rounding.round(months, 8, call.at()) : months;
  }

  private static Scalar lastDay(Scalar date) {
    return let(date, d -> Idiom.LAST_DAY.of(Times.lastOfMonth(d), d));
  }

  private static Scalar nextDay(Invocation call) {
    List<String> spellings =
        WEEKDAYS.stream()
            .flatMap(day -> Stream.of(day, day.substring(0, 3), day.substring(0, 2)))
            .toList();
    Scalar names = array(STRING, spellings.stream().map(Scalars::text).toList());
    int known =
        ScalarFacts.textConstant(call.string(1))
            .map(name -> spellings.indexOf(name.toLowerCase(Locale.ROOT)))
            .orElse(-1);
    Scalar wanted =
        known >= 0
            ? whole(known / 3)
            : Casts.orFail(
                call.string(1),
                name -> quotient(plus(Sequences.indexOf(names, op(Op.LOWER, STRING, name)), -1), 3),
                call.rejects("which is no day of the week", "write Monday, Mon or Mo, and so on"));
    return let(
        call.date(0),
        date ->
            Times.fromDays(
                plus(
                    Times.days(date),
                    plus(floorMod(plus(minus(wanted, Times.weekday(date)), -1), 7), 1))));
  }

  /**
   * An interval from parts that default to 0, of which the one at {@code seconds} may have a
   * fraction.
   */
  private static Scalar built(
      Invocation call, Function<List<Scalar>, Scalar> build, int seconds, int count) {
    List<Scalar> given =
        IntStream.range(0, count)
            .mapToObj(i -> i == seconds && call.has(i) ? call.numeric(i) : call.count(i, 0))
            .toList();
    return letAll(
        given,
        parts -> {
          Scalar interval = build.apply(parts);
          if (parts.stream().allMatch(part -> part instanceof Scalar.Constant)
              && interval.type() == MIXED_INTERVAL
              && Intervals.micros(interval) instanceof Scalar.Constant
              && Intervals.months(interval) instanceof Scalar.Constant) {
            return interval;
          }
          Scalar shown = Texts.joined(parts, ", ");
          return Arithmetic.overflow(interval.type(), call.at()).whereNull(interval, parts, shown);
        });
  }

  private static Scalar months(List<Scalar> parts) {
    return plus(times(parts.get(0), 12), parts.get(1));
  }

  private static Scalar micros(List<Scalar> parts) {
    return plus(
        plus(times(parts.get(0), Times.DAY), times(parts.get(1), Times.HOUR)),
        plus(times(parts.get(2), Times.MINUTE), Arithmetic.countOf(parts.get(3), Times.SECOND)));
  }
}
