package dev.teckel.internal.files.read.value;

import dev.teckel.model.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Checks text against the type of number that a schema gives its column. The decimal mark is known
 * only at the end, so it notes under which of the two a value does not fit.
 */
final class DeclaredNumbers implements ValueCheck {
  private final ValueReader withPoint;
  private final ValueReader withComma;
  private final long trusted;

  /**
   * For one type.
   *
   * @param listsLikely whether commas separate the file's fields
   */
  DeclaredNumbers(DataType type, boolean listsLikely) {
    withPoint = ValueReader.of(type, Notation.POINT);
    withComma = ValueReader.of(type, Notation.COMMA);
    trusted = NumberReadings.trusted(listsLikely);
  }

  @Override
  public long check(byte[] bytes, int from, int to, long facts) {
    if (to - from > 1 && (bytes[from] == ' ' || bytes[to - 1] == ' ')) {
      return Filler.SPACE.fact()
          | check(
              bytes,
              Filler.startOfValue(bytes, from, to),
              Filler.endOfValue(bytes, from, to),
              facts);
    }
    int shape = Numbers.shape(bytes, from, to);
    long shown =
        shape == 0
            ? NumberReadings.ofGrouped(bytes, from, to)
            : NumberReadings.ofShape(shape) & trusted;
    long found = facts | Facts.VALUE | (shown & ~Facts.READINGS);
    if (shape == 0 ? shown != 0 : DecimalMarks.hasOpen(shown)) {
      String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
      return found
          | (withPoint.plain(text) == null ? Facts.NOT_WITH_POINT : 0)
          | (withComma.plain(text) == null ? Facts.NOT_WITH_COMMA : 0);
    }
    return found
        | (withPoint.holds(shape, bytes, from, to) ? 0 : Facts.IRREGULAR)
        | (Facts.has(shape, Numbers.COMMA) ? Facts.NOT_WITH_POINT : 0)
        | (Facts.has(shape, Numbers.POINT) ? Facts.NOT_WITH_COMMA : 0);
  }

  /** No number of a layout is harder to hold than the one of nines. */
  @Override
  public boolean judgesByLayout(byte[] bytes, int from, int to) {
    if (!NumberReadings.followFromLayout(bytes, from, to)) {
      return false;
    }
    byte[] nines = Arrays.copyOfRange(bytes, from, to);
    for (int i = 0; i < nines.length; i++) {
      if (nines[i] >= (i < 2 ? '1' : '0') && nines[i] <= '9') {
        nines[i] = '9';
      }
    }
    return check(nines, 0, nines.length, 0) == check(bytes, from, to, 0);
  }
}
