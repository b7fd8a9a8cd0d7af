package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.withGroups;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DAY_INTERVAL;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.List;
import java.util.Optional;

/**
 * Reads values from strings as Spark's casts do. Each gives NULL for text that does not fit, and
 * may use its argument several times.
 */
final class Readers {
  /** What may surround a value: spaces and control characters. */
  private static final String PAD = "[\\x00-\\x20]*";

  private static final String DIGITS = "[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]+)?";
  private static final String CLOCK =
      "([0-9]{1,2})(?::([0-9]{1,2})(?::([0-9]{1,2})(?:\\.([0-9]*))?)?)?";
  private static final String YEAR = "([+-]?[0-9]{4,6})";
  private static final String ISO_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";

  private Readers() {}

  static Optional<Scalar> read(Scalar string, DataType type) {
    if (type.isWhole()) {
      return Optional.of(number(string, type, "[+-]?[0-9]+"));
    }
    if (type instanceof DecimalType) {
      return Optional.of(number(string, type, DIGITS));
    }
    if (type.isFloating()) {
      return Optional.of(
          Casts.narrow(number(string, DOUBLE, DIGITS + "|(?i:[+-]?inf(?:inity)?|nan)"), type));
    }
    if (type == BOOLEAN) {
      return Optional.of(
          ifElse(
              matches(string, whole("(?i:t|true|y|yes|1)")),
              TRUE,
              when(matches(string, whole("(?i:f|false|n|no|0)")), FALSE)));
    }
    if (type == DATE) {
      return Optional.of(date(string));
    }
    if (type.isDateOrTimestamp()) {
      return Optional.of(Times.fromMicros(timestamp(string, type == TIMESTAMP), type));
    }
    if (type == TIME) {
      return Optional.of(
          withGroups(
              string,
              whole(CLOCK),
              4,
              parts ->
                  when(not(equal(parts.get(1), text(""))), Times.fromMicros(clock(parts), TIME))));
    }
    return type.isInterval() && type != MIXED_INTERVAL
        ? Optional.of(interval(string, type))
        : Optional.empty();
  }

  private static String whole(String pattern) {
    return "^" + PAD + "(?:" + pattern + ")" + PAD + "$";
  }

  /** A NULL goes the plain way, since the loose one has a cost for each batch that enters it. */
  private static Scalar plainOr(Scalar string, String shape, Scalar plain, Scalar loose) {
    return ifElse(not(matches(string, shape)), loose, plain);
  }

  private static Scalar number(Scalar string, DataType type, String pattern) {
    Scalar padded =
        op(
            Op.PARSE,
            type,
            op(
                Op.REGEX_EXTRACT,
                STRING,
                string,
                text(whole("(" + pattern + ")")),
                Scalars.whole(1)));
    return plainOr(string, "^(?:" + pattern + ")$", op(Op.PARSE, type, string), padded);
  }

  private static Scalar date(Scalar string) {
    Scalar loose =
        withGroups(
            string,
            whole(YEAR + "(?:-([0-9]{1,2})(?:-([0-9]{1,2})(?:[ T](?s:.*))?)?)?"),
            3,
            Readers::calendar);
    return plainOr(string, "^" + ISO_DATE + "$", op(Op.PARSE, DATE, string), loose);
  }

  private static Scalar timestamp(Scalar string, boolean zoned) {
    String pattern =
        whole(
            YEAR
                + "(?:-([0-9]{1,2})(?:-([0-9]{1,2})(?:[ T]"
                + CLOCK
                + " ?([A-Za-z+-][A-Za-z0-9_/:+-]*)?)?)?)?");
    Scalar loose =
        withGroups(
            string,
            pattern,
            8,
            parts ->
                let(
                    plus(Times.micros(calendar(parts)), clock(parts.subList(3, 7))),
                    local -> {
                      Scalar instant =
                          ifElse(
                              equal(parts.get(7), text("")),
                              local,
                              Zones.toUtc(local, parts.get(7)));
                      return zoned ? instant : when(isNotNull(instant), local);
                    }));
    String plain =
        "^" + ISO_DATE + "[ T](?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\\.[0-9]{1,6})?Z?$";
    return plainOr(string, plain, Times.micros(op(Op.PARSE, TIMESTAMP_NTZ, string)), loose);
  }

  private static Scalar calendar(List<Scalar> parts) {
    return op(
        Op.MAKE_DATE,
        DATE,
        op(Op.PARSE, LONG, parts.get(0)),
        digitsOr(parts.get(1), 1),
        digitsOr(parts.get(2), 1));
  }

  private static Scalar clock(List<Scalar> parts) {
    return Times.clock(
        digitsOr(parts.get(0), 0),
        digitsOr(parts.get(1), 0),
        plus(times(digitsOr(parts.get(2), 0), Times.SECOND), fraction(parts.get(3))));
  }

  static Scalar digitsOr(Scalar digits, long otherwise) {
    return coalesce(op(Op.PARSE, LONG, digits), Scalars.whole(otherwise));
  }

  /** The digits after a point, as microseconds. */
  static Scalar fraction(Scalar digits) {
    return op(
        Op.PARSE,
        LONG,
        substring(concat(digits, text("000000")), Scalars.whole(1), Scalars.whole(6)));
  }

  private static Scalar interval(Scalar string, DataType type) {
    boolean months = type == MONTH_INTERVAL;
    String body = months ? "([0-9]+)-([0-9]+)" : "([0-9]+)(?: " + CLOCK + ")?";
    return withGroups(
        string,
        whole("(?i:interval +')?([+-]?)" + body + "(?i:' +[a-z ]+)?"),
        months ? 3 : 6,
        parts -> {
          Scalar larger = op(Op.PARSE, LONG, parts.get(1));
          Scalar count =
              months
                  ? plus(times(larger, 12), op(Op.PARSE, LONG, parts.get(2)))
                  : plus(times(larger, Times.DAY), clock(parts.subList(2, 6)));
          Scalar signed =
              times(
                  count,
                  ifElse(equal(parts.get(0), text("-")), Scalars.whole(-1), Scalars.whole(1)));
          return Intervals.fromCount(
              type == DAY_INTERVAL ? times(quotient(signed, Times.DAY), Times.DAY) : signed, type);
        });
  }
}
