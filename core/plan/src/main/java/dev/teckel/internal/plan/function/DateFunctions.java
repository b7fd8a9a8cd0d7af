package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.floorDiv;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.common.ZoneNames;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Intervals;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.plan.value.Zones;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The clock, the parts of dates and timestamps, and their text. The time zone is UTC. */
final class DateFunctions {
  private static final String PLAIN = "yyyy-MM-dd HH:mm:ss";

  private static final Map<String, UnaryOperator<Scalar>> PARTS =
      Map.of(
          "year",
          moment -> Times.part(Op.YEAR, moment),
          "quarter",
          Times::quarter,
          "month",
          moment -> Times.part(Op.MONTH, moment),
          "week",
          moment -> Times.part(Op.ISO_WEEK, moment),
          "day",
          moment -> Times.part(Op.DAY, moment),
          "dayofweek",
          moment -> plus(Times.weekday(moment, 1), 1),
          "dayofyear",
          moment -> Times.part(Op.DAY_OF_YEAR, moment),
          "hour",
          moment -> Times.onClock(moment, Times.HOUR),
          "minute",
          moment -> Times.onClock(moment, Times.MINUTE),
          "second",
          moment -> Times.onClock(moment, Times.SECOND));

  static final List<Definition> ALL =
      List.of(
          scalar(
              "current_date|curdate()",
              "date",
              "Gives the date of the run.",
              call -> new Scalar.Constant(now(call).toLocalDate(), DATE)),
          scalar(
              "current_timestamp|now()",
              "timestamp",
              "Gives the run's one instant.",
              call -> new Scalar.Constant(now(call).toInstant(ZoneOffset.UTC), TIMESTAMP)),
          scalar(
              "current_timestamp_ntz|localtimestamp()",
              "timestamp_ntz",
              "Gives the run's instant as a clock in UTC shows it.",
              call -> new Scalar.Constant(now(call), TIMESTAMP_NTZ)),
          scalar(
              "current_time()",
              "time",
              "Gives the run's time of day.",
              call -> Times.fromMicros(whole(now(call).toLocalTime().toNanoOfDay() / 1000), TIME)),
          part("year", "year", "Gives the year."),
          part("quarter", "quarter", "Gives the quarter, 1 to 4."),
          part("month", "month", "Gives the month, 1 to 12."),
          part("weekofyear", "week", "Gives the ISO week."),
          part("day|dayofmonth", "day", "Gives the day of the month."),
          part("dayofweek", "dayofweek", "Gives the day of the week; Sunday is 1."),
          part("dayofyear", "dayofyear", "Gives the day of the year."),
          part("hour", "hour", "Gives the hour, 0 to 23."),
          part("minute", "minute", "Gives the minute."),
          part("second", "second", "Gives the whole seconds."),
          scalar(
              "extract(field, expr)",
              "integer",
              "Written `extract(field FROM expr)`. Gives the YEAR, QUARTER, MONTH, WEEK, DAY, DAYOFWEEK, DAYOFYEAR, HOUR, MINUTE or SECOND of a date, timestamp, time or interval. Spark's short names, such as DOW, DOW_ISO and DOY, work too.",
              DateFunctions::extract),
          scalar(
              "make_date(year, month, day)",
              "date",
              "Builds a date.",
              call ->
                  made(
                      call,
                      call.from(0, call::count),
                      parts -> op(Op.MAKE_DATE, DATE, parts),
                      "-")),
          scalar(
              "make_time(hour, min, sec)",
              "time",
              "Builds a time of day; the seconds may have a fraction.",
              call ->
                  made(
                      call,
                      List.of(call.count(0), call.count(1), call.numeric(2)),
                      parts ->
                          Times.fromMicros(
                              Times.clock(
                                  parts.get(0),
                                  parts.get(1),
                                  Arithmetic.countOf(parts.get(2), Times.SECOND)),
                              TIME),
                      ":")),
          scalar(
              "to_date(expr, format?)",
              "date",
              "Reads a date, by a Java pattern or as a cast does.",
              call -> read(call, DATE, true)),
          scalar(
              "to_timestamp|to_timestamp_ltz(expr, format?)",
              "timestamp",
              "Reads a timestamp, by a Java pattern or as a cast does.",
              call -> read(call, TIMESTAMP, true)),
          scalar(
              "to_timestamp_ntz(expr, format?)",
              "timestamp_ntz",
              "Reads a timestamp and ignores any zone.",
              call -> read(call, TIMESTAMP_NTZ, true)),
          scalar(
              "try_to_date(expr, format?)",
              "date",
              "Is `to_date`, with NULL for what cannot be read.",
              call -> read(call, DATE, false)),
          scalar(
              "try_to_timestamp(expr, format?)",
              "timestamp",
              "Is `to_timestamp`, with NULL for what cannot be read.",
              call -> read(call, TIMESTAMP, false)),
          scalar(
              "date_format(expr, format)",
              "string",
              "Writes a date or timestamp by a Java pattern.",
              call -> pattern(call).format(call.moment(0))),
          scalar(
              "unix_timestamp|to_unix_timestamp(expr?, format?)",
              "long",
              "Gives the seconds from 1970 to a timestamp, by default the run's.",
              call ->
                  call.has(0)
                      ? floorDiv(
                          Times.micros(
                              call.value(0).type() == STRING
                                  ? parse(call, TIMESTAMP, true)
                                  : call.moment(0)),
                          Times.SECOND)
                      : whole(call.site().now().getEpochSecond())),
          scalar(
              "from_unixtime(seconds, format?)",
              "string",
              "Writes the timestamp that lies so many seconds after 1970.",
              call ->
                  pattern(call)
                      .format(
                          Casts.cast(
                              Casts.cast(call.numeric(0), LONG, call.at()), TIMESTAMP, call.at()))),
          scalar(
              "from_utc_timestamp(timestamp, timezone)",
              "timestamp",
              "Gives the clock time of a zone at an instant.",
              call -> zoned(call, Zones::toLocal)),
          scalar(
              "to_utc_timestamp(timestamp, timezone)",
              "timestamp",
              "Gives the instant at which a zone's clock shows a time.",
              call -> zoned(call, Zones::toUtc)));

  private DateFunctions() {}

  private static LocalDateTime now(Invocation call) {
    return LocalDateTime.ofInstant(
        call.site().now().truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC);
  }

  private static Definition part(String name, String field, String doc) {
    return scalar(name + "(expr)", "integer", doc, call -> partOf(call, 0, field));
  }

  private static Scalar partOf(Invocation call, int index, String field) {
    boolean onClock = field.equals("hour") || field.equals("minute") || field.equals("second");
    Scalar value = onClock ? clockOf(call, index) : call.date(index);
    return resize(Objects.requireNonNull(PARTS.get(field)).apply(value), INTEGER);
  }

  /**
   * A time, date or timestamp as it is, and the time of day that a string holds with or without a
   * date.
   */
  private static Scalar clockOf(Invocation call, int index) {
    Scalar value = call.value(index);
    Origin at = call.at(index);
    if (value.type() != STRING) {
      return value.type() == TIME ? value : call.moment(index);
    }
    return let(
        value,
        string ->
            coalesce(
                Casts.tryCast(string, TIME, at),
                Casts.cast(Casts.cast(string, TIMESTAMP, at), TIME, at)));
  }

  private static Scalar extract(Invocation call) {
    Scalar value = call.value(1);
    if (!value.type().isInterval()) {
      String field = call.choice(0, DateFields.ALL);
      return field.equals("dayofweek_iso")
          ? resize(plus(Times.weekday(call.date(1)), 1), INTEGER)
          : partOf(call, 1, field);
    }
    Map<String, Scalar> parts = new HashMap<>();
    if (value.type() == MONTH_INTERVAL || value.type() == MIXED_INTERVAL) {
      parts.put("year", quotient(Intervals.months(value), 12));
      parts.put("month", remainder(Intervals.months(value), 12));
    }
    if (value.type() != MONTH_INTERVAL) {
      Scalar micros = Intervals.micros(value);
      parts.put("day", quotient(micros, Times.DAY));
      parts.put("hour", remainder(quotient(micros, Times.HOUR), 24));
      parts.put("minute", remainder(quotient(micros, Times.MINUTE), 60));
      parts.put("second", remainder(quotient(micros, Times.SECOND), 60));
    }
    Map<String, String> fields = new HashMap<>(DateFields.ALL);
    fields.values().retainAll(parts.keySet());
    return resize(Objects.requireNonNull(parts.get(call.choice(0, fields))), INTEGER);
  }

  private static Scalar made(
      Invocation call, List<Scalar> given, Function<List<Scalar>, Scalar> make, String separator) {
    return letAll(
        given,
        parts -> {
          Scalar value = make.apply(parts);
          Scalar shown = Texts.joined(parts, separator);
          return call.rejects("which is no " + value.type(), "check that each part is in range")
              .whereNull(value, parts, shown);
        });
  }

  private static DatePattern pattern(Invocation call) {
    return call.has(1)
        ? new DatePattern(call.constantText(1), call.at(1))
        : new DatePattern(PLAIN, call.at());
  }

  private static Scalar read(Invocation call, DataType type, boolean strict) {
    if (call.has(1) && !call.value(0).type().isDateOrTimestamp()) {
      return parse(call, type, strict);
    }
    return strict
        ? Casts.cast(call.value(0), type, call.at())
        : Casts.tryCast(call.value(0), type, call.at());
  }

  private static Scalar parse(Invocation call, DataType type, boolean strict) {
    DatePattern pattern = pattern(call);
    if (!strict) {
      return pattern.parse(call.string(0), type);
    }
    String written = call.has(1) ? call.constantText(1) : PLAIN;
    return Casts.orFail(
        call.string(0),
        string -> pattern.parse(string, type),
        new Failure(
            call.at(),
            ErrorCode.TYPE,
            "cannot read",
            "as a " + type + " written `" + written + "`",
            "correct the pattern, or use "
                + (type == DATE ? "try_to_date" : "try_to_timestamp")
                + " to get NULL for such values"
                + (pattern.namesZone() ? "; " + ZoneNames.HELP : "")));
  }

  private static Scalar zoned(Invocation call, BinaryOperator<Scalar> move) {
    Optional<String> constant = ScalarFacts.textConstant(call.string(1));
    if (constant.filter(ZoneNames.AMBIGUOUS::contains).isPresent()) {
      throw Problems.invalid(
          call.at(1), ErrorCode.TYPE, "names the zone `" + constant.get() + "`", ZoneNames.HELP);
    }
    if (constant.filter(name -> Zones.parse(name).isEmpty()).isPresent()) {
      throw call.needs(1, "a time zone such as 'Europe/Berlin' or '+02:00'");
    }
    return let(
        Times.micros(call.moment(0)),
        call.string(1),
        (micros, zone) -> {
          Scalar moved = Times.fromMicros(move.apply(micros, zone), TIMESTAMP);
          return zone instanceof Scalar.Constant
              ? moved
              : call.rejects(
                      "which names no single time zone",
                      "use a name such as Europe/Berlin, or an offset such as +02:00")
                  .whereNull(moved, List.of(micros, zone), zone);
        });
  }
}
