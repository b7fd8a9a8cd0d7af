package dev.teckel.internal.io.read.value;

import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * Narrows down what a column can be, value by value. A reading survives only if it loses nothing of
 * any value.
 */
public final class Inference implements ValueCheck {
  private final int allowed;
  private final Optional<DatePattern> dateFormat;
  private final Optional<DatePattern> timestampFormat;

  /**
   * Infers with decimal points, decimal commas or either, and with the patterns that were given.
   */
  public Inference(
      boolean points,
      boolean commas,
      Optional<DatePattern> dateFormat,
      Optional<DatePattern> timestampFormat) {
    this.dateFormat = dateFormat;
    this.timestampFormat = timestampFormat;
    int excluded =
        (points ? 0 : Facts.POINT_DOUBLE)
            | (commas ? 0 : Facts.COMMA_DOUBLE)
            | (dateFormat.isPresent() ? Facts.SPELLINGS | Facts.VAGUE_DATE : Facts.GIVEN_DATE)
            | (timestampFormat.isPresent() ? 0 : Facts.GIVEN_TIMESTAMP);
    allowed = Facts.READINGS & ~excluded;
  }

  /** Whether a column is text, whatever its further values are. */
  public static boolean isSettled(int facts) {
    return (facts & Facts.READINGS) == Facts.READINGS;
  }

  @Override
  public int check(byte[] bytes, int from, int to, int facts) {
    int open = allowed & ~facts;
    int found = 0;
    if ((open & Facts.GROUPED) != 0) {
      found = numberReadings(Numbers.shape(bytes, from, to));
      found |= found != 0 || Numbers.isGrouped(bytes, from, to) ? Facts.GROUPED : 0;
    }
    if (found == 0 && (open & (Facts.TIMESTAMP | Facts.VAGUE_DATE)) != 0) {
      found = IsoDates.readings(bytes, from, to);
      if ((found & Facts.DATE) != 0) {
        found |= DateSpelling.YEAR_DASH.bit() | Facts.VAGUE_DATE;
      }
    }
    if (found == 0 && (open & Facts.BOOLEAN) != 0 && Words.isBoolean(bytes, from, to)) {
      found = Facts.BOOLEAN;
    }
    if (found == 0 && (open & Facts.VAGUE_DATE) != 0) {
      found = DateSpelling.readings(bytes, from, to);
    }
    if ((open & (Facts.GIVEN_DATE | Facts.GIVEN_TIMESTAMP)) != 0) {
      found |= givenReadings(new String(bytes, from, to - from, StandardCharsets.UTF_8), open);
    }
    return facts | Facts.VALUE | (Facts.READINGS & ~(found & open)) | (found & ~Facts.READINGS);
  }

  private static int numberReadings(int shape) {
    if ((shape & Numbers.CODE) != 0) {
      return 0;
    }
    int readings = (shape & Numbers.LONG) != 0 ? Facts.LONG : 0;
    if ((shape & Numbers.EXACT) == 0) {
      return readings;
    }
    boolean sure = (shape & Numbers.SURE) != 0;
    if ((shape & Numbers.POINT) != 0) {
      return sure ? Facts.POINT_DOUBLE | Facts.SURE_POINT : Facts.POINT_DOUBLE;
    }
    if ((shape & Numbers.COMMA) != 0) {
      return sure ? Facts.COMMA_DOUBLE | Facts.SURE_COMMA : Facts.COMMA_DOUBLE;
    }
    return readings | Facts.POINT_DOUBLE | Facts.COMMA_DOUBLE;
  }

  private int givenReadings(String text, int open) {
    boolean date =
        Facts.has(open, Facts.GIVEN_DATE) && dateFormat.orElseThrow().parse(text, false) != null;
    boolean timestamp =
        Facts.has(open, Facts.GIVEN_TIMESTAMP)
            && timestampFormat.orElseThrow().parse(text, true) != null;
    return (date ? Facts.GIVEN_DATE : 0) | (timestamp ? Facts.GIVEN_TIMESTAMP : 0);
  }
}
