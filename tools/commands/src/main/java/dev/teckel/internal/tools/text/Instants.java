package dev.teckel.internal.tools.text;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Reads points in time, in ISO 8601. */
public final class Instants {
  private Instants() {}

  /** A time without an offset is in UTC, and a date is its first instant. */
  public static Optional<Instant> parse(String text) {
    String dateTime =
        text.length() == "2025-03-01".length() ? text + "T00:00" : text.replace(' ', 'T');
    try {
      return Optional.of(
          OffsetDateTime.parse(dateTime.matches(".*T[\\d:.]*") ? dateTime + "Z" : dateTime)
              .toInstant());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
