package dev.teckel.internal.runtime.http;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The header {@code Retry-After}: seconds, or a date in one of the three forms of RFC 9110. */
final class RetryAfter {
  private RetryAfter() {}

  /** How long a value says to wait, if it can be read. */
  static Optional<Duration> of(String header, Instant now) {
    String value = header.strip().replaceAll("\\s+", " ");
    if (value.matches("[0-9]{1,12}")) {
      return Optional.of(Duration.ofSeconds(Long.parseLong(value)));
    }
    for (DateTimeFormatter form : dateForms(now)) {
      try {
        Instant until = form.withZone(ZoneOffset.UTC).parse(value, Instant::from);
        return Optional.of(until.isAfter(now) ? Duration.between(now, until) : Duration.ZERO);
      } catch (DateTimeParseException otherForm) {
        // The next may fit.
      }
    }
    return Optional.empty();
  }

  private static List<DateTimeFormatter> dateForms(Instant now) {
    LocalDate firstYear = LocalDate.ofInstant(now, ZoneOffset.UTC).minusYears(49);
    return List.of(
        DateTimeFormatter.RFC_1123_DATE_TIME,
        new DateTimeFormatterBuilder()
            .appendPattern("EEEE, dd-MMM-")
            .appendValueReduced(ChronoField.YEAR, 2, 2, firstYear)
            .appendPattern(" HH:mm:ss 'GMT'")
            .toFormatter(Locale.US),
        DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss uuuu", Locale.US));
  }
}
