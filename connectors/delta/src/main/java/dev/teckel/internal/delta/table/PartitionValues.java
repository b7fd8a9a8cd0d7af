package dev.teckel.internal.delta.table;

import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.Moments;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import io.delta.kernel.expressions.Literal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;

/**
 * The values of partition columns, from the many ways in which writers spell them. A value is a
 * {@code String}, {@code Boolean}, {@code Number}, {@code LocalDate} or {@code Instant}.
 */
public final class PartitionValues {
  private PartitionValues() {}

  /** A file's value in the log; nothing for NULL, which an empty text is too. */
  public static Optional<Object> inLog(
      Map<String, String> values, String key, StructType.Field column) {
    return values.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(key))
        .filter(entry -> entry.getValue() != null && !entry.getValue().isEmpty())
        .findFirst()
        .map(entry -> parse(entry.getValue(), column));
  }

  /** The value of a {@code key=value} folder that the engine made; nothing for NULL. */
  public static Optional<Object> inFolder(String folder, StructType.Field column) {
    String text = folder.substring(folder.indexOf('=') + 1);
    if (text.isEmpty()) {
      throw new BadValue(
          column.name(), "an empty string, which Delta would read as NULL in a partition column");
    }
    return text.equals(PercentEncoding.NULL_PARTITION)
        ? Optional.empty()
        : Optional.of(parse(PercentEncoding.decode(text), column));
  }

  /** Delta's libraries do not agree on how to spell bytes. */
  public static void requireKey(StructType.Field column) {
    if (column.type() == SimpleType.BINARY) {
      throw new Unsupported(
          "it is partitioned by the binary column `" + column.name() + "`",
          "partition by its `hex`, or " + Unsupported.BY_SPARK);
    }
  }

  private static Object parse(String text, StructType.Field column) {
    requireKey(column);
    try {
      if (column.type() instanceof DecimalType decimal) {
        return new BigDecimal(text).setScale(decimal.scale(), RoundingMode.UNNECESSARY);
      }
      return switch ((SimpleType) column.type()) {
        case BOOLEAN -> truth(text);
        case BYTE -> Byte.valueOf(text);
        case SHORT -> Short.valueOf(text);
        case INTEGER -> Integer.valueOf(text);
        case LONG -> Long.valueOf(text);
        case FLOAT -> Float.valueOf(real(text));
        case DOUBLE -> Double.valueOf(real(text));
        case DATE -> LocalDate.parse(text);
        case TIMESTAMP, TIMESTAMP_NTZ -> Moments.parse(text);
        default -> text;
      };
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException malformed) {
      throw new BadValue(
          column.name(),
          "the partition value " + InputProblems.excerpt(text) + ", which is no " + column.type());
    }
  }

  private static boolean truth(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.parseBoolean(text);
  }

  private static String real(String text) {
    return text.replaceFirst("(?i)inf$", "Infinity").replaceFirst("(?i)^-?nan$", "NaN");
  }

  /** A value as Teckel reads it from the name of a folder. */
  public static String text(Object value) {
    return value instanceof BigDecimal decimal
        ? decimal.toPlainString()
        : value instanceof Instant instant
            ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(instant.atOffset(ZoneOffset.UTC))
            : value.toString();
  }

  public static Literal literal(Object value, DataType type) {
    if (type instanceof DecimalType decimal) {
      return Literal.ofDecimal((BigDecimal) value, decimal.precision(), decimal.scale());
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> Literal.ofBoolean((Boolean) value);
      case BYTE -> Literal.ofByte(((Number) value).byteValue());
      case SHORT -> Literal.ofShort(((Number) value).shortValue());
      case INTEGER -> Literal.ofInt((Integer) value);
      case LONG -> Literal.ofLong((Long) value);
      case FLOAT -> Literal.ofFloat((Float) value);
      case DOUBLE -> Literal.ofDouble((Double) value);
      case DATE -> Literal.ofDate(Math.toIntExact(((LocalDate) value).toEpochDay()));
      case TIMESTAMP -> Literal.ofTimestamp(micros((Instant) value));
      case TIMESTAMP_NTZ -> Literal.ofTimestampNtz(micros((Instant) value));
      default -> Literal.ofString((String) value);
    };
  }

  private static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
  }
}
