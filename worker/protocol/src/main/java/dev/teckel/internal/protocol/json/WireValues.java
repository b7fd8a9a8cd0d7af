package dev.teckel.internal.protocol.json;

import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.IntervalValue;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values of literals and rows. Those that JSON has no exact form for are tagged with their
 * kind.
 */
final class WireValues {
  /** Beyond any double. A short text with a larger exponent would grow without bound as digits. */
  private static final int LARGEST_SCALE = 100_000;

  private static final Pattern HEX = Pattern.compile("[0-9a-fA-F]*");

  private WireValues() {}

  static @Nullable Object write(@Nullable Object value) {
    if (value instanceof IntervalValue interval) {
      return Map.of(
          "interval", interval.months() + " " + interval.days() + " " + interval.micros());
    }
    String kind =
        value instanceof Double
            ? "double"
            : value instanceof BigDecimal
                ? "decimal"
                : value instanceof LocalDate
                    ? "date"
                    : value instanceof Instant
                        ? "timestamp"
                        : value instanceof LocalDateTime ? "timestampNtz" : "";
    return kind.isEmpty() ? value : Map.of(kind, String.valueOf(value));
  }

  static @Nullable Object read(@Nullable Object json) {
    if (json instanceof BigDecimal whole) {
      return whole.longValueExact();
    }
    if (json == null || json instanceof String || json instanceof Boolean) {
      return json;
    }
    if (json instanceof Map<?, ?> tagged
        && tagged.size() == 1
        && tagged.values().iterator().next() instanceof String text) {
      return switch (String.valueOf(tagged.keySet().iterator().next())) {
        case "double" -> Double.valueOf(text);
        case "decimal" -> decimal(text);
        case "date" -> LocalDate.parse(text);
        case "timestamp" -> Instant.parse(text);
        case "timestampNtz" -> LocalDateTime.parse(text);
        case "interval" -> interval(text.split(" ", -1));
        default -> throw new IllegalArgumentException("no value is of that kind");
      };
    }
    throw new IllegalArgumentException("a value is needed");
  }

  private static BigDecimal decimal(String text) {
    if (text.length() <= LARGEST_SCALE) {
      BigDecimal number = new BigDecimal(text);
      if (Math.abs((long) number.scale()) <= LARGEST_SCALE) {
        return number;
      }
    }
    throw new IllegalArgumentException("the number has too many digits");
  }

  private static IntervalValue interval(String[] parts) {
    if (parts.length != 3) {
      throw new IllegalArgumentException("an interval is months, days and microseconds");
    }
    return new IntervalValue(
        Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Long.parseLong(parts[2]));
  }

  /**
   * A dialect writes a literal by its type, and quotes only strings, so a misfit could become SQL.
   */
  static void requireFit(Expr.Literal literal) {
    if (literal.value() != null && !fits(literal.value(), literal.type())) {
      throw new IllegalArgumentException("the value is no " + literal.type());
    }
  }

  private static boolean fits(Object value, DataType type) {
    if (!(type instanceof SimpleType simple)) {
      return type instanceof DecimalType && value instanceof BigDecimal;
    }
    return switch (simple) {
      case BOOLEAN -> value instanceof Boolean;
      case BYTE, SHORT, INTEGER, LONG -> value instanceof Long;
      case FLOAT, DOUBLE -> value instanceof BigDecimal;
      case STRING -> value instanceof String;
      case BINARY ->
          value instanceof String text && text.length() % 2 == 0 && HEX.matcher(text).matches();
      case DATE -> value instanceof LocalDate;
      case TIMESTAMP -> value instanceof Instant;
      case TIMESTAMP_NTZ -> value instanceof LocalDateTime;
      case MONTH_INTERVAL, DAY_INTERVAL, TIME_INTERVAL, MIXED_INTERVAL ->
          value instanceof IntervalValue;
      case NULL, TIME, VARIANT -> false;
    };
  }
}
