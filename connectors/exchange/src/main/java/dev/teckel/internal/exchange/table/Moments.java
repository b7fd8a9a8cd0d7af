package dev.teckel.internal.exchange.table;

import dev.teckel.internal.files.option.OptionValues;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;

/** Times as users and writers spell them. */
public final class Moments {
  private static final DateTimeFormatter MOMENT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .optionalEnd()
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT);

  private Moments() {}

  /** A date or a time in ISO 8601, with {@code T} or a space, in UTC unless it has an offset. */
  public static Instant parse(String text) {
    try {
      return OffsetDateTime.parse(text.replace(' ', 'T'), MOMENT).toInstant();
    } catch (DateTimeException malformed) {
      throw new IllegalArgumentException(malformed);
    }
  }

  /** The option {@code timestampAsOf}. */
  public static Optional<Instant> asOf(OptionValues options) {
    return options.parsed(
        Moments::parse, "give a time such as `2024-03-01T10:30:00Z`", "timestampAsOf");
  }
}
