package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.bits;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;

import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.IntervalValue;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Casts constants before the run, so that a comparison with one needs no guard and can reach a
 * file's statistics.
 */
public final class Constants {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d{1,38}(\\.\\d{0,38})?|\\.\\d{1,38})");

  /** The usual spellings among those that {@link Readers} takes. */
  private static final Pattern MOMENT =
      Pattern.compile(
          " *(?<year>\\d{4})(?:-(?<month>\\d\\d?)(?:-(?<day>\\d\\d?)(?:[T ](?<hour>\\d\\d?)"
              + ":(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:\\.(?<fraction>\\d{1,6}))?)?"
              + "(?: ?(?<zone>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?|[A-Za-z]+/[A-Za-z_/]+))?)?)?)? *");

  private Constants() {}

  public static Scalar of(Expr.Literal literal) {
    if (literal.value() instanceof IntervalValue interval) {
      Scalar micros = plus(times(whole(interval.days()), Times.DAY), whole(interval.micros()));
      Scalar months = whole(interval.months());
      return literal.type() == MIXED_INTERVAL
          ? Intervals.mixed(months, micros)
          : Intervals.fromCount(literal.type() == MONTH_INTERVAL ? months : micros, literal.type());
    }
    return new Scalar.Constant(literal.value(), literal.type());
  }

  /** The constant under another type, if it is one and that plainly loses nothing. */
  public static Optional<Scalar> convert(Scalar scalar, DataType type) {
    if (!(scalar instanceof Scalar.Constant constant)) {
      return Optional.empty();
    }
    if (constant.type().equals(type)) {
      return Optional.of(scalar);
    }
    Object value = constant.value();
    Optional<?> converted = Optional.empty();
    if (type.isNumeric()) {
      converted =
          digits(scalar)
              .filter(
                  number ->
                      constant.type() != STRING
                          || !type.isWhole()
                          || !String.valueOf(value).contains("."))
              .flatMap(number -> fit(number, type));
    } else if (type.isDateOrTimestamp() && value != null) {
      converted =
          (constant.type() == STRING ? written(value.toString(), type) : moment(value))
              .map(moment -> as(moment, type));
    } else if (type == BOOLEAN
        && constant.type() == STRING
        && ("true".equals(value) || "false".equals(value))) {
      converted = Optional.of("true".equals(value));
    }
    return converted.map(result -> new Scalar.Constant(result, type));
  }

  /**
   * The exact value of a whole, decimal or written double constant, or of a string constant that
   * holds a plain number.
   */
  public static Optional<BigDecimal> digits(Scalar scalar) {
    if (!(scalar instanceof Scalar.Constant constant)) {
      return Optional.empty();
    }
    if (constant.value() instanceof Long whole && constant.type().isWhole()) {
      return Optional.of(BigDecimal.valueOf(whole));
    }
    if (constant.value() instanceof BigDecimal exact) {
      return Optional.of(exact);
    }
    return ScalarFacts.textConstant(scalar)
        .filter(text -> NUMBER.matcher(text).matches())
        .map(BigDecimal::new);
  }

  /**
   * A numeric literal as the narrowest decimal that holds it, which is what it means beside a
   * decimal. Anything else as it is.
   */
  public static Scalar asDecimal(Scalar scalar) {
    if (scalar.type() != DOUBLE && !scalar.type().isWhole()) {
      return scalar;
    }
    return digits(scalar).flatMap(Constants::decimal).orElse(scalar);
  }

  static Optional<Scalar> decimal(BigDecimal number) {
    int scale = Math.max(number.scale(), 0);
    long precision = Math.max(1, Math.max((long) number.precision() - number.scale(), 0) + scale);
    return precision > DecimalType.MAX_PRECISION
        ? Optional.empty()
        : Optional.of(
            new Scalar.Constant(
                number.setScale(scale, RoundingMode.UNNECESSARY),
                new DecimalType((int) precision, scale)));
  }

  private static Optional<?> fit(BigDecimal number, DataType type) {
    if (type.isFloating()) {
      return Optional.of(type == FLOAT ? (double) number.floatValue() : number.doubleValue());
    }
    BigDecimal bare = number.stripTrailingZeros();
    long wholeDigits = number.signum() == 0 ? 0 : (long) bare.precision() - bare.scale();
    DecimalType target = Widening.asDecimal(type);
    if (bare.scale() > target.scale() || wholeDigits > target.precision() - target.scale()) {
      return Optional.empty();
    }
    if (type instanceof DecimalType) {
      return Optional.of(bare.setScale(target.scale(), RoundingMode.UNNECESSARY));
    }
    return Optional.of(bare.toBigInteger())
        .filter(whole -> whole.bitLength() < bits(type))
        .map(BigInteger::longValue);
  }

  /** A date or timestamp as a clock in UTC shows it. */
  static Optional<LocalDateTime> moment(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      return Optional.of(date.atStartOfDay());
    }
    if (value instanceof Instant instant) {
      return Optional.of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }
    return value instanceof LocalDateTime local ? Optional.of(local) : Optional.empty();
  }

  /** Only a {@code timestamp} is moved by the zone that its text names. */
  private static Optional<LocalDateTime> written(String text, DataType type) {
    Matcher parts = MOMENT.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    BinaryOperator<String> part =
        (name, otherwise) -> Objects.requireNonNullElse(parts.group(name), otherwise);
    try {
      LocalDateTime local =
          LocalDateTime.of(
              Integer.parseInt(parts.group("year")),
              Integer.parseInt(part.apply("month", "1")),
              Integer.parseInt(part.apply("day", "1")),
              Integer.parseInt(part.apply("hour", "0")),
              Integer.parseInt(part.apply("minute", "0")),
              Integer.parseInt(part.apply("second", "0")),
              Integer.parseInt((part.apply("fraction", "") + "000000000").substring(0, 9)));
      ZoneId zone = ZoneId.of(part.apply("zone", "Z"));
      return type == TIMESTAMP ? moment(local.atZone(zone).toInstant()) : Optional.of(local);
    } catch (DateTimeException noSuchTime) {
      return Optional.empty();
    }
  }

  static Object as(LocalDateTime moment, DataType type) {
    return type == DATE
        ? moment.toLocalDate()
        : type == TIMESTAMP ? moment.toInstant(ZoneOffset.UTC) : moment;
  }
}
