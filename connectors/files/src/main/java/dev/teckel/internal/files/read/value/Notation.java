package dev.teckel.internal.files.read.value;

import org.jspecify.annotations.Nullable;

/** How the numbers of a column are written. */
public enum Notation {
  /** With a decimal point, and without thousands separators. */
  PLAIN,
  /** With a decimal point, and perhaps as 1,234.5 or 1 234.5. */
  POINT,
  /** With a decimal comma, and perhaps as 1.234,5 or 1 234,5. */
  COMMA;

  private static final String THOUSANDS = ",. '\u00a0\u202f\u2019";
  private static final int MOST_GROUPS = 13;

  /**
   * A number with a decimal point and no other mark, or null if the text is none in this notation.
   */
  @Nullable String plain(String text) {
    int shape = Numbers.shape(text);
    boolean asItIs = shape != 0 && !Facts.has(shape, this == COMMA ? Numbers.POINT : Numbers.COMMA);
    String number = asItIs ? text : ungrouped(text);
    return number == null ? null : number.replace(',', '.');
  }

  /** Text without its thousands separators, or null if it is no number that is grouped so. */
  @Nullable String ungrouped(String text) {
    int first = text.startsWith("-") ? 1 : 0;
    int at = endOfDigits(text, first);
    char mark = this == COMMA ? ',' : '.';
    if (this == PLAIN
        || at == first
        || at > first + 3
        || at == text.length()
        || text.charAt(first) == '0') {
      return null;
    }
    char thousands = text.charAt(at);
    if (thousands == mark || THOUSANDS.indexOf(thousands) < 0) {
      return null;
    }
    for (int groups = 1; at < text.length() && text.charAt(at) == thousands; groups++) {
      if (groups > MOST_GROUPS || endOfDigits(text, at + 1) != at + 4) {
        return null;
      }
      at += 4;
    }
    boolean ends =
        at == text.length()
            || (text.charAt(at) == mark
                && at + 1 < text.length()
                && endOfDigits(text, at + 1) == text.length());
    return ends ? text.replace(String.valueOf(thousands), "") : null;
  }

  private static int endOfDigits(String text, int from) {
    int at = from;
    while (at < text.length() && (char) (text.charAt(at) - '0') <= 9) {
      at++;
    }
    return at;
  }
}
