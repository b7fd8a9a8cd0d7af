package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Scalars.floorDiv;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.TIME_INTERVAL;

import dev.teckel.internal.plan.function.DateFields;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Intervals;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Dates and timestamps as counts of units, and from their parts. */
public final class EpochFunctions {
  private static final String PARTS = "year, month, day, hour, min, sec";
  private static final long MILLISECOND = 1000;

  /** So many months or microseconds. */
  private record Unit(long size, boolean inMonths) {}

  private static final Map<String, Unit> UNITS =
      Map.ofEntries(
          Map.entry("year", new Unit(12, true)),
          Map.entry("quarter", new Unit(3, true)),
          Map.entry("month", new Unit(1, true)),
          Map.entry("week", new Unit(7 * Times.DAY, false)),
          Map.entry("day", new Unit(Times.DAY, false)),
          Map.entry("hour", new Unit(Times.HOUR, false)),
          Map.entry("minute", new Unit(Times.MINUTE, false)),
          Map.entry("second", new Unit(Times.SECOND, false)),
          Map.entry("millisecond", new Unit(MILLISECOND, false)),
          Map.entry("microsecond", new Unit(1, false)));

  public static final List<Definition> ALL =
      List.of(
          scalar(
              "trunc(date, unit)",
              "date",
              "Gives the first day of the year, quarter, month or week.",
              call ->
                  Times.date(
                      call.invoke(
                          "date_trunc",
                          text(
                              call.choice(
                                  1,
                                  DateFields.spellings(
                                      "year yyyy yy", "quarter", "month mm mon", "week"))),
                          call.date(0)))),
          scalar(
              "date_part|datepart(field, expr)",
              "integer; decimal(8,6) for seconds",
              "Is `extract`, with the field as a string, and with the fraction of the seconds.",
              EpochFunctions::part),
          scalar(
              "weekday(date)",
              "integer",
              "Gives the day of the week; Monday is 0.",
              call -> resize(Times.weekday(call.date(0)), INTEGER)),
          scalar(
              "dayname(date)",
              "string",
              "Gives the day of the week, as `Mon`.",
              call -> call.invoke("date_format", call.date(0), text("EEE"))),
          scalar(
              "monthname(date)",
              "string",
              "Gives the month, as `Jan`.",
              call -> call.invoke("date_format", call.date(0), text("MMM"))),
          scalar(
              "timestampadd|timestamp_add(unit, n, timestamp)",
              "timestamp",
              "Adds so many of a unit from `MICROSECOND` to `YEAR`, which is a word or a string.",
              EpochFunctions::add),
          scalar(
              "dateadd(start, n, timestamp?)",
              "date or timestamp",
              "Is `date_add` with two arguments, and `timestampadd` with three.",
              call -> call.has(2) ? add(call) : call.delegate("date_add")),
          scalar(
              "timestampdiff|timestamp_diff(unit, start, end)",
              "long",
              "Counts the whole units from `start` to `end`.",
              EpochFunctions::difference),
          scalar(
              "unix_date(date)",
              "integer",
              "Counts the days from 1970.",
              call -> resize(Times.days(call.date(0)), INTEGER)),
          scalar(
              "date_from_unix_date(days)",
              "date",
              "Gives the date so many days after 1970.",
              call ->
                  Intervals.addDays(
                      new Scalar.Constant(LocalDate.EPOCH, DATE), call.count(0), 1, call.at())),
          toEpoch("seconds", Times.SECOND),
          toEpoch("millis", MILLISECOND),
          toEpoch("micros", 1),
          scalar(
              "timestamp_seconds(seconds)",
              "timestamp",
              "Gives the instant so many seconds after 1970, which may have a fraction.",
              call -> Casts.cast(call.numeric(0), TIMESTAMP, call.at())),
          fromEpoch("millis", MILLISECOND),
          fromEpoch("micros", 1),
          scalar("current_timezone()", "string", "Gives `UTC`.", call -> text("UTC")),
          scalar(
              "convert_timezone(source, target, timestamp?)",
              "timestamp_ntz",
              "Gives the target zone's clock time for one of the source zone. With two arguments, the source is left out and is UTC.",
              EpochFunctions::convert),
          scalar(
              "make_timestamp|make_timestamp_ltz(" + PARTS + ", timezone?)",
              "timestamp",
              "Builds a timestamp. The seconds may have a fraction, or be 60.",
              call ->
                  call.has(6)
                      ? call.invoke("to_utc_timestamp", make(call, TIMESTAMP), call.string(6))
                      : make(call, TIMESTAMP)),
          scalar(
              "make_timestamp_ntz(" + PARTS + ")",
              "timestamp_ntz",
              "Builds a timestamp without a zone.",
              call -> make(call, TIMESTAMP_NTZ)),
          GuardFunctions.tried("make_timestamp", PARTS + ", timezone?", "timestamp"),
          GuardFunctions.tried("make_timestamp_ltz", PARTS + ", timezone?", "timestamp"),
          GuardFunctions.tried("make_timestamp_ntz", PARTS, "timestamp_ntz"),
          GuardFunctions.tried(
              "make_interval", "years?, months?, weeks?, days?, hours?, mins?, secs?", "interval"));

  private EpochFunctions() {}

  /** The first word of each group, by every word of it. */
  private static Definition toEpoch(String unit, long micros) {
    return scalar(
        "unix_" + unit + "(timestamp)",
        "long",
        "Counts the whole " + unit + " from 1970.",
        call -> floorDiv(Times.micros(call.moment(0)), micros));
  }

  private static Definition fromEpoch(String unit, long micros) {
    return scalar(
        "timestamp_" + unit + "(" + unit + ")",
        "timestamp",
        "Gives the instant so many " + unit + " after 1970.",
        call ->
            Casts.orFail(
                call.count(0),
                count -> Times.fromMicros(times(count, micros), TIMESTAMP),
                Arithmetic.overflow(TIMESTAMP, call.at())));
  }

  private static Scalar part(Invocation call) {
    String field = call.choice(0, DateFields.ALL);
    if (!field.equals("second")) {
      return call.invoke("extract", text(field), call.value(1));
    }
    DataType type = call.value(1).type();
    Scalar micros =
        type.isInterval()
            ? Intervals.micros(call.value(1))
            : Times.timeOfDay(type == TIME ? call.value(1) : call.moment(1));
    return op(
        Op.MULTIPLY,
        new DecimalType(8, 6),
        Casts.cast(remainder(micros, Times.MINUTE), new DecimalType(8, 0), call.at()),
        new Scalar.Constant(new BigDecimal("0.000001"), new DecimalType(6, 6)));
  }

  private static Unit unit(Invocation call) {
    Unit word =
        call.syntax(0) instanceof Expr.Name name
            ? UNITS.get(String.join(".", name.parts()).toLowerCase(Locale.ROOT))
            : null;
    return word == null ? call.choice(0, UNITS) : word;
  }

  private static Scalar timestamp(Invocation call, int index) {
    return call.moment(index).type() == DATE
        ? Casts.cast(call.moment(index), TIMESTAMP, call.at())
        : call.moment(index);
  }

  private static Scalar add(Invocation call) {
    Unit unit = unit(call);
    Scalar count = Arithmetic.apply(Op.MULTIPLY, call.count(1), whole(unit.size()), call.at());
    return Intervals.shift(
        timestamp(call, 2),
        unit.inMonths()
            ? Intervals.fromCount(Casts.cast(count, INTEGER, call.at()), MONTH_INTERVAL)
            : Intervals.fromCount(count, TIME_INTERVAL),
        1,
        call.at());
  }

  private static Scalar difference(Invocation call) {
    Unit unit = unit(call);
    return quotient(
        let(
            timestamp(call, 1),
            timestamp(call, 2),
            (start, end) ->
                unit.inMonths()
                    ? wholeMonths(start, end)
                    : minus(Times.micros(end), Times.micros(start))),
        unit.size());
  }

  /** As if every month had 32 days, so that one is whole once its day and time are reached. */
  private static Scalar wholeMonths(Scalar start, Scalar end) {
    UnaryOperator<Scalar> place =
        moment ->
            plus(
                times(
                    plus(times(Times.monthNumber(moment), 32), Times.part(Op.DAY, moment)),
                    Times.DAY),
                Times.timeOfDay(moment));
    return quotient(minus(place.apply(end), place.apply(start)), 32 * Times.DAY);
  }

  private static Scalar convert(Invocation call) {
    int last = call.size() - 1;
    Scalar instant =
        call.has(2)
            ? call.invoke(
                "to_utc_timestamp",
                Casts.cast(call.value(last), TIMESTAMP_NTZ, call.at(last)),
                call.string(0))
            : call.moment(last);
    return Times.fromMicros(
        Times.micros(call.invoke("from_utc_timestamp", instant, call.string(last - 1))),
        TIMESTAMP_NTZ);
  }

  private static Scalar make(Invocation call, DataType type) {
    return letAll(
        List.of(
            call.count(0),
            call.count(1),
            call.count(2),
            call.count(3),
            call.count(4),
            call.numeric(5)),
        parts -> {
          Scalar time =
              let(
                  Arithmetic.countOf(parts.get(5), Times.SECOND),
                  micros ->
                      when(
                          within(micros, 0, Times.MINUTE),
                          plus(Times.clock(parts.get(3), parts.get(4), whole(0)), micros)));
          Scalar shown = Texts.joined(parts, ", ");
          return call.rejects(
                  "which is no timestamp",
                  "check that each part is in range, or use try_make_timestamp")
              .whereNull(
                  Times.fromMicros(
                      plus(Times.micros(op(Op.MAKE_DATE, DATE, parts.subList(0, 3))), time), type),
                  parts,
                  shown);
        });
  }
}
