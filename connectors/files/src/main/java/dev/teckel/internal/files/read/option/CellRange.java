package dev.teckel.internal.files.read.option;

import dev.teckel.internal.common.Limits;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A block of a sheet, with both ends. Rows and columns count from 1, and an open start is 0. */
public record CellRange(int top, int left, int bottom, int right) {
  public static final int ROWS = Limits.SHEET_ROWS;
  public static final int COLUMNS = 1 << 14;
  public static final CellRange ALL = new CellRange(0, 0, ROWS, COLUMNS);

  private static final int LETTERS = 26;
  private static final Pattern FORM =
      Pattern.compile("([A-Z]{0,3})([1-9]\\d{0,6})?(:([A-Z]{0,3})([1-9]\\d{0,6})?)?");

  /** Reads {@code B3:F9}, of which any part but the first may be left open. */
  public static CellRange parse(String text) {
    Matcher parts = FORM.matcher(text.strip().replace("$", "").toUpperCase(Locale.ROOT));
    if (!parts.matches()
        || (parts.group(3) == null && (parts.group(1).isEmpty() || parts.group(2) == null))) {
      throw new IllegalArgumentException(text);
    }
    int right = parts.group(4) == null ? 0 : column(parts.group(4));
    CellRange range =
        new CellRange(
            parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)),
            column(parts.group(1)),
            parts.group(5) == null ? ROWS : Integer.parseInt(parts.group(5)),
            right == 0 ? COLUMNS : right);
    if (range.top > range.bottom
        || range.left > range.right
        || range.bottom > ROWS
        || range.right > COLUMNS) {
      throw new IllegalArgumentException(text);
    }
    return range;
  }

  private static int column(String address) {
    int column = 0;
    for (int i = 0; i < address.length(); i++) {
      column = column * LETTERS + address.charAt(i) - 'A' + 1;
    }
    return column;
  }

  /** The letters of a column. */
  public static String letters(int column) {
    return column == 0
        ? ""
        : letters((column - 1) / LETTERS) + (char) ('A' + (column - 1) % LETTERS);
  }

  @Override
  public String toString() {
    return letters(left) + top + ":" + letters(right) + bottom;
  }
}
