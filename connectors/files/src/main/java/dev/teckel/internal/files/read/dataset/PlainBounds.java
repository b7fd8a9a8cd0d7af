package dev.teckel.internal.files.read.dataset;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.ColumnBounds;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Optional;

/** Values in their plain text, as bounds for a {@link Condition}. */
public final class PlainBounds {
  private PlainBounds() {}

  /** Those of rows that all have one value, or are all NULL. */
  public static ColumnBounds of(Optional<String> text, DataType type) {
    Optional<Object> value = text.flatMap(plain -> value(plain, type));
    return new ColumnBounds(value, value, text.isEmpty(), text.isPresent());
  }

  /** Nothing for a type that no condition compares, or a spelling that is not the usual one. */
  public static Optional<Object> value(String text, DataType type) {
    try {
      if (!(type instanceof SimpleType simple)) {
        return type instanceof DecimalType ? Optional.of(new BigDecimal(text)) : Optional.empty();
      }
      return switch (simple) {
        case STRING -> Optional.of(text);
        case BOOLEAN -> Optional.of(Boolean.valueOf(text));
        case BYTE, SHORT, INTEGER, LONG -> Optional.of(Long.valueOf(text));
        case DOUBLE -> Optional.of(Double.valueOf(text));
        case DATE -> Optional.of(LocalDate.parse(text));
        case TIMESTAMP -> Optional.of(inUtc(text).toInstant(ZoneOffset.UTC));
        case TIMESTAMP_NTZ -> Optional.of(inUtc(text));
        default -> Optional.empty();
      };
    } catch (NumberFormatException | DateTimeException unusual) {
      return Optional.empty();
    }
  }

  private static LocalDateTime inUtc(String text) {
    TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(text.replace(' ', 'T'));
    return LocalDateTime.from(time)
        .minusSeconds(
            time.isSupported(ChronoField.OFFSET_SECONDS)
                ? time.get(ChronoField.OFFSET_SECONDS)
                : 0);
  }
}
