package dev.teckel.internal.files.read.value;

import java.util.Optional;

/**
 * Infers from the cells of a sheet, where text stands in quotes. Text gets a type only from a date
 * pattern, or beside cells that have that type, so a column of codes stays text.
 */
public final class CellInference implements ValueCheck {

  private final Inference values;
  private final long given;

  public CellInference(Optional<DateParser> dateFormat, Optional<DateParser> timestampFormat) {
    values = new Inference(true, dateFormat, timestampFormat);
    given =
        (dateFormat.isPresent() ? Facts.GIVEN_DATE : 0)
            | (timestampFormat.isPresent() ? Facts.GIVEN_TIMESTAMP : 0);
  }

  /**
   * A fraction in a cell is a double, although CSV would doubt the last digit of a few. So is a
   * whole number whose digits a double gives back.
   */
  private long bare(byte[] bytes, int from, int to, long facts) {
    long found = values.check(bytes, from, to, facts) | Facts.TYPED_CELL;
    boolean doubted =
        Facts.has(found & ~facts, Facts.POINT_DOUBLE)
            && (Facts.has(Numbers.shape(bytes, from, to), Numbers.POINT)
                || (Numbers.isLong(bytes, from, to) && Numbers.isExact(bytes, from, to, 0)));
    return doubted ? found & ~Facts.POINT_DOUBLE : found;
  }

  @Override
  public long check(byte[] bytes, int from, int to, long facts) {
    if (from > 0 && bytes[from - 1] == '"') {
      long own = values.check(bytes, from, to, 0);
      // Whoever typed 1.200 may have meant thousands.
      long open = DecimalMarks.hasOpen(own) ? Facts.NUMBERS : 0;
      return facts | own | open | (Facts.has(own, Facts.VALUE) ? Facts.TEXT_CELL : 0);
    }
    if (bytes[from] == '#') {
      return facts;
    }
    if (given == 0) {
      return bare(bytes, from, to, facts);
    }
    // A real date may stand among those that were typed as text.
    long own = bare(bytes, from, to, 0);
    long fits = Facts.fits(own);
    long also =
        given
            & (Facts.has(fits, Facts.DATE)
                ? Facts.GIVEN_DATE
                : Facts.has(fits, Facts.TIMESTAMP) ? Facts.GIVEN_TIMESTAMP : 0);
    return facts | (own & ~also) | (also == 0 ? 0 : Facts.IRREGULAR);
  }
}
