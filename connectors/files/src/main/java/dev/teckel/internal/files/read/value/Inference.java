package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * Narrows down what a column can be, value by value. A reading survives only if it loses nothing of
 * any value.
 */
public final class Inference implements ValueCheck {
  private final long allowed;
  private final long trusted;
  private final Optional<DateParser> dateFormat;
  private final Optional<DateParser> timestampFormat;

  /**
   * Infers with the patterns that were given.
   *
   * @param listsLikely whether commas separate the file's fields
   */
  public Inference(
      boolean listsLikely, Optional<DateParser> dateFormat, Optional<DateParser> timestampFormat) {
    trusted = NumberReadings.trusted(listsLikely);
    this.dateFormat = dateFormat;
    this.timestampFormat = timestampFormat;
    allowed =
        Facts.READINGS
            & ~(dateFormat.isPresent() ? 0 : Facts.GIVEN_DATE)
            & ~(timestampFormat.isPresent() ? 0 : Facts.GIVEN_TIMESTAMP);
  }

  /** Whether a column is text, whatever its further values are. */
  public static boolean isSettled(long facts) {
    return (facts & Facts.READINGS) == Facts.READINGS;
  }

  @Override
  public long check(byte[] bytes, int from, int to, long facts) {
    if (from == to) {
      return facts | Facts.MISSING;
    }
    long open = allowed & ~facts;
    long found = 0;
    if ((open & Facts.NUMBERS) != 0) {
      int shape = Numbers.shape(bytes, from, to);
      found =
          shape == 0
              ? NumberReadings.ofGrouped(bytes, from, to)
              : NumberReadings.ofShape(shape) & trusted;
    }
    if (found == 0 && (open & (Facts.TIMESTAMP | Facts.SPELLINGS)) != 0) {
      found = IsoDates.readings(bytes, from, to);
      found |= found == 0 ? 0 : DateSpelling.ISO;
    }
    if (found == 0 && (open & Facts.BOOLEAN) != 0 && AsciiWords.isBoolean(bytes, from, to)) {
      found = Facts.BOOLEAN;
    }
    if ((open & (Facts.GIVEN_DATE | Facts.GIVEN_TIMESTAMP)) != 0) {
      found |= givenReadings(bytes, from, to, open);
    }
    if (found == 0 && (open & Facts.SPELLINGS) != 0) {
      found = DateSpelling.readings(bytes, from, to);
    }
    if ((found & open) == 0 && (bytes[from] == ' ' || bytes[to - 1] == ' ')) {
      int start = Filler.startOfValue(bytes, from, to);
      int end = Filler.endOfValue(bytes, from, to);
      if (Numbers.shape(bytes, start, end) != 0) {
        return check(bytes, start, end, facts) | Filler.SPACE.fact();
      }
    }
    if ((found & open) == 0) {
      String value = new String(bytes, from, to - from, StandardCharsets.UTF_8);
      if (Missing.is(value)) {
        return facts | Facts.MISSING | (Missing.MARKERS.contains(value) ? 0 : Facts.IRREGULAR);
      }
      byte[] unpadded = value.strip().getBytes(StandardCharsets.UTF_8);
      if (unpadded.length < to - from) {
        return check(unpadded, 0, unpadded.length, facts) | Facts.IRREGULAR;
      }
    }
    return facts | Facts.VALUE | (Facts.READINGS & ~(found & open)) | (found & ~Facts.READINGS);
  }

  @Override
  public boolean judgesByLayout(byte[] bytes, int from, int to) {
    return dateFormat.isEmpty()
        && timestampFormat.isEmpty()
        && (NumberReadings.followFromLayout(bytes, from, to)
            || AsciiWords.isBoolean(bytes, from, to));
  }

  private long givenReadings(byte[] bytes, int from, int to, long open) {
    return reading(dateFormat, open & Facts.GIVEN_DATE, bytes, from, to)
        | reading(timestampFormat, open & Facts.GIVEN_TIMESTAMP, bytes, from, to);
  }

  private static long reading(
      Optional<DateParser> pattern, long reading, byte[] bytes, int from, int to) {
    if (reading == 0 || pattern.orElseThrow().surelyFits(bytes, from, to)) {
      return reading;
    }
    return pattern.get().parse(bytes, from, to, reading == Facts.GIVEN_TIMESTAMP) == null
        ? 0
        : reading | Facts.RARE_DATE;
  }
}
