package dev.teckel.internal.files.read.value;

import dev.teckel.internal.common.DateSlips;
import dev.teckel.internal.common.ZoneNames;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Java pattern for dates or timestamps, applied strictly: 31 February is no date. */
public final class DateParser {
  private static final Pattern AMBIGUOUS_ZONE =
      Pattern.compile("(?i)(?<![a-z])(?:" + String.join("|", ZoneNames.AMBIGUOUS) + ")(?![a-z])");

  private static final Pattern LAST_OFFSET = Pattern.compile("(?:XXX|xxx|Z)$");

  private static final Pattern ISO =
      Pattern.compile("yyyy-MM-dd(?:(?: |'T')HH:mm:ss(?:\\.S{1,6})?(?:XXX|xxx|Z)?)?");

  private final String pattern;
  private final boolean iso;
  private final DateTimeFormatter formatter;
  private final @Nullable UsualPattern usual;

  /** That of the offset which follows what {@link #usual} reads, or 0. */
  private final int offsetLength;

  /** Fails with an IllegalArgumentException if the pattern is not one. */
  public DateParser(String written) {
    // Values are read without the spaces around them.
    pattern = written.strip();
    if (pattern.isEmpty()) {
      throw new IllegalArgumentException("an empty pattern");
    }
    if (DateSlips.in(pattern).isPresent()) {
      throw new IllegalArgumentException("a letter is in the wrong case");
    }
    iso = ISO.matcher(pattern).matches();
    Matcher zoned = LAST_OFFSET.matcher(pattern);
    offsetLength =
        !zoned.find() ? 0 : zoned.group().length() == 1 ? "+0100".length() : "+01:00".length();
    usual = UsualPattern.ofDate(zoned.replaceFirst("")).orElse(null);
    // Strict parsing wants an era beside `yyyy`.
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(pattern)
            .parseDefaulting(ChronoField.ERA, 1);
    if (pattern.indexOf('d') < 0 && pattern.indexOf('D') < 0) {
      builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
  }

  /**
   * The date and time that some text gives, or null if it does not fit.
   *
   * @param inUtc whether to move a time that names its zone to UTC
   */
  @Nullable LocalDateTime parse(byte[] bytes, int from, int to, boolean inUtc) {
    int end = startOfOffset(bytes, from, to);
    long moment = readUsual(bytes, from, end, to);
    if (moment == UsualPattern.UNSURE) {
      return byFormatter(new String(bytes, from, to - from, StandardCharsets.UTF_8), inUtc);
    }
    LocalDateTime local = UsualPattern.moment(moment);
    return end < to && inUtc ? IsoDates.inUtc(local, bytes, end, to) : local;
  }

  private int startOfOffset(byte[] bytes, int from, int to) {
    boolean zulu = to > from && bytes[to - 1] == 'Z' && pattern.endsWith("XXX");
    return to - (zulu ? 1 : offsetLength);
  }

  private long readUsual(byte[] bytes, int from, int offset, int to) {
    return usual == null || offset < from || (offset < to && !IsoDates.isOffset(bytes, offset, to))
        ? UsualPattern.UNSURE
        : usual.read(bytes, from, offset);
  }

  @Nullable LocalDateTime byFormatter(String text, boolean inUtc) {
    try {
      TemporalAccessor parsed = formatter.parse(text);
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (time == null
          && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
              || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
        // `hh` without `a` leaves the time open.
        return null;
      }
      LocalDateTime local = LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
      ZoneId zone = parsed.query(TemporalQueries.zone());
      if (!local.equals(local.truncatedTo(ChronoUnit.MICROS))
          || (inUtc
              && zone != null
              && !(zone instanceof ZoneOffset)
              && AMBIGUOUS_ZONE.matcher(text).find())) {
        return null;
      }
      return zone == null || !inUtc
          ? local
          : LocalDateTime.ofInstant(local.atZone(zone).toInstant(), ZoneOffset.UTC);
    } catch (DateTimeException misfit) {
      return null;
    }
  }

  /** Whether text fits in a way that can be told at little cost, and that engines can parse. */
  boolean surelyFits(byte[] bytes, int from, int to) {
    if (!hasOffset()) {
      return readUsual(bytes, from, to, to) != UsualPattern.UNSURE;
    }
    // `strptime` knows no Z, and an offset may take the first or the last year out of range.
    int offset = iso ? startOfOffset(bytes, from, to) : to - offsetLength;
    long moment = readUsual(bytes, from, offset, to);
    return moment != UsualPattern.UNSURE
        && UsualPattern.year(moment) > 1
        && UsualPattern.year(moment) < 9999;
  }

  boolean hasOffset() {
    return offsetLength > 0;
  }

  /** Whether what surely fits is also the plain spelling of the same value of a type. */
  boolean isPlainFor(DataType type) {
    return iso
        && (type == SimpleType.DATE
            ? pattern.endsWith("dd")
            : type == SimpleType.TIMESTAMP || !hasOffset());
  }

  /** Nothing if there is an offset that the type would drop. */
  Optional<String> strptime(DataType type) {
    return usual == null || (hasOffset() && type != SimpleType.TIMESTAMP)
        ? Optional.empty()
        : Optional.of(usual.strptime() + (hasOffset() ? "%z" : ""));
  }

  @Override
  public String toString() {
    return pattern;
  }
}
