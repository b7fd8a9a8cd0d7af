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
      return facts | Facts.MISSING | Facts.IRREGULAR;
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
    if (found == 0 && (open & Facts.SPELLINGS) != 0) {
      found = DateSpelling.readings(bytes, from, to);
    }
    if ((open & (Facts.GIVEN_DATE | Facts.GIVEN_TIMESTAMP)) != 0) {
      found |= givenReadings(new String(bytes, from, to - from, StandardCharsets.UTF_8), open);
    }
    if ((found & open) == 0) {
      String value = new String(bytes, from, to - from, StandardCharsets.UTF_8);
      if (Missing.is(value)) {
        return facts | Facts.MISSING | Facts.IRREGULAR;
      }
      byte[] unpadded = value.strip().getBytes(StandardCharsets.UTF_8);
      if (unpadded.length < to - from) {
        return check(unpadded, 0, unpadded.length, facts) | Facts.IRREGULAR;
      }
    }
    return facts | Facts.VALUE | (Facts.READINGS & ~(found & open)) | (found & ~Facts.READINGS);
  }

  private long givenReadings(String text, long open) {
    boolean date =
        Facts.has(open, Facts.GIVEN_DATE) && dateFormat.orElseThrow().parse(text, false) != null;
    boolean timestamp =
        Facts.has(open, Facts.GIVEN_TIMESTAMP)
            && timestampFormat.orElseThrow().parse(text, true) != null;
    return (date ? Facts.GIVEN_DATE : 0) | (timestamp ? Facts.GIVEN_TIMESTAMP : 0);
  }
}
