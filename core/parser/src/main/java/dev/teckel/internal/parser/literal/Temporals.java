package dev.teckel.internal.parser.literal;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of date and timestamp literals, or throws a {@link DateTimeException}. */
public final class Temporals {
  private static final Pattern FORM =
      Pattern.compile(
          "(?<year>\\d{4})-(?<month>\\d\\d?)-(?<day>\\d\\d?)"
              + "(?:[T ](?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)(?:\\.(?<fraction>\\d{1,9}))?)?"
              + " ?(?<zone>[-+A-Za-z]\\S*)?)?");
  private static final int MICRO_DIGITS = 6;

  private Temporals() {}

  public static LocalDate date(String text) {
    return dateTime(match(text), "hour").toLocalDate();
  }

  public static LocalDateTime local(String text) {
    return dateTime(match(text), "zone");
  }

  public static Instant instant(String text) {
    Matcher parts = match(text);
    String zone = parts.group("zone");
    return dateTime(parts).atZone(zone == null ? ZoneOffset.UTC : ZoneId.of(zone)).toInstant();
  }

  private static Matcher match(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException("not ISO 8601");
    }
    return parts;
  }

  private static LocalDateTime dateTime(Matcher parts, String forbiddenPart) {
    if (parts.group(forbiddenPart) != null) {
      throw new DateTimeException("the type has no " + forbiddenPart);
    }
    return dateTime(parts);
  }

  private static LocalDateTime dateTime(Matcher parts) {
    String fraction =
        Objects.requireNonNullElse(parts.group("fraction"), "") + "0".repeat(MICRO_DIGITS);
    return LocalDateTime.of(
            number(parts, "year"),
            number(parts, "month"),
            number(parts, "day"),
            number(parts, "hour"),
            number(parts, "minute"),
            number(parts, "second"))
        .plus(Long.parseLong(fraction.substring(0, MICRO_DIGITS)), ChronoUnit.MICROS);
  }

  private static int number(Matcher parts, String name) {
    return Integer.parseInt(Objects.requireNonNullElse(parts.group(name), "0"));
  }
}
