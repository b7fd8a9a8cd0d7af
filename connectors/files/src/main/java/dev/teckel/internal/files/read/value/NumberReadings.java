package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Tells as which numbers a value can be read, and what it shows of the decimal mark. */
final class NumberReadings {
  private static final long DOUBLES = Facts.POINT_DOUBLE | Facts.COMMA_DOUBLE;
  private static final long LONGS = Facts.POINT_LONG | Facts.COMMA_LONG;
  private static final int SHORTEST_GROUPED = "1 000".length();

  /** The facts of each {@link Numbers#shape}, since they are asked for every number. */
  private static final long[] BY_SHAPE = new long[2 * Numbers.SIGNED];

  static {
    for (int shape = Numbers.NUMBER; shape < BY_SHAPE.length; shape += 2) {
      BY_SHAPE[shape] = ungrouped(shape);
    }
  }

  private NumberReadings() {}

  /** The readings that fit a number of some shape, and the further {@link Facts} about it. */
  static long ofShape(int shape) {
    return BY_SHAPE[shape];
  }

  /** The same for text that has no shape, which may be a grouped number; otherwise 0. */
  static long ofGrouped(byte[] bytes, int from, int to) {
    return to - from >= SHORTEST_GROUPED && bytes[from] >= '-' && (char) (bytes[to - 1] - '0') <= 9
        ? grouped(new String(bytes, from, to - from, StandardCharsets.UTF_8))
        : 0;
  }

  /** Whether text is a number whose readings do not depend on its digits, as an address's do. */
  static boolean followFromLayout(byte[] bytes, int from, int to) {
    if (Numbers.isPlain(bytes, from, to)) {
      return true;
    }
    long facts = ofGrouped(bytes, from, to);
    return facts != 0 && (Facts.has(facts, Facts.FRACTION) || !Facts.has(facts, Facts.POINT));
  }

  /**
   * The facts of {@link #ofShape} that count in a file. Where commas separate the fields, {@code
   * "12,5"} may be a list, and shows nothing of the decimal mark.
   */
  static long trusted(boolean listsLikely) {
    return listsLikely ? ~Facts.SURE_COMMA : -1;
  }

  private static long ungrouped(int shape) {
    long exact = (shape & (Numbers.EXACT | Numbers.CODE)) == Numbers.EXACT ? DOUBLES : 0;
    boolean sure = (shape & Numbers.SURE) != 0;
    if ((shape & Numbers.POINT) != 0) {
      return Facts.FRACTION
          | Facts.QUANTITY
          | Facts.POINT
          | (sure
              ? (exact & Facts.POINT_DOUBLE) | Facts.SURE_POINT
              : (exact == 0 ? 0 : DOUBLES | Facts.COMMA_LONG) | Facts.OPEN_POINT);
    }
    if ((shape & Numbers.COMMA) != 0) {
      return Facts.FRACTION
          | Facts.QUANTITY
          | Facts.COMMA
          | (sure
              ? (exact & Facts.COMMA_DOUBLE) | Facts.SURE_COMMA
              : (exact == 0 ? 0 : DOUBLES | Facts.POINT_LONG) | Facts.OPEN_COMMA);
    }
    if ((shape & Numbers.EXPONENT) != 0) {
      return exact | ((shape & Numbers.SIGNED) != 0 ? Facts.FRACTION : Facts.BARE_EXPONENT);
    }
    boolean whole = (shape & (Numbers.LONG | Numbers.CODE)) == Numbers.LONG;
    return exact | Facts.QUANTITY | (whole ? LONGS : 0);
  }

  private static long grouped(String text) {
    long point = grouped(text, Notation.POINT) & ~Facts.WITH_COMMA;
    long comma = grouped(text, Notation.COMMA) & ~Facts.WITH_POINT;
    if (point == 0 && comma == 0) {
      return 0;
    }
    long sure = comma == 0 ? Facts.SURE_POINT : point == 0 ? Facts.SURE_COMMA : 0;
    long facts =
        point
            | comma
            | Facts.GROUPED
            | (text.indexOf(',') < 0 ? 0 : Facts.COMMA)
            | (text.indexOf('.') < 0 ? 0 : Facts.POINT)
            | Filler.in(text);
    return !Facts.has(facts, Facts.FRACTION) && isGroupedAsCode(text)
        ? facts
        : facts | sure | Facts.QUANTITY;
  }

  private static long grouped(String text, Notation notation) {
    String digits = notation.ungrouped(text);
    if (digits == null) {
      return 0;
    }
    byte[] bytes = digits.getBytes(StandardCharsets.US_ASCII);
    long facts = ungrouped(Numbers.shape(bytes, 0, bytes.length));
    return Facts.GROUPED | (facts & (Facts.NUMBERS | Facts.FRACTION));
  }

  /** As the telephone number 912 345 678 or the address 10.100.200.254 is. */
  private static boolean isGroupedAsCode(String whole) {
    String[] groups = whole.split("\\D", -1);
    boolean address =
        groups.length == 4
            && !whole.startsWith("-")
            && whole.indexOf('.') > 0
            && Arrays.stream(groups).allMatch(group -> Integer.parseInt(group) < 256);
    return address || (groups[0].length() == 3 && " .,".indexOf(whole.charAt(3)) >= 0);
  }
}
