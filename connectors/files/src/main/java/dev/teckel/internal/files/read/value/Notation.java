package dev.teckel.internal.files.read.value;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the numbers of a column are written. */
public enum Notation {
  /** With a decimal point, and without thousands separators. */
  PLAIN,
  /** With a decimal point, and perhaps as 1,234.5 or 1 234.5. */
  POINT,
  /** With a decimal comma, and perhaps as 1.234,5 or 1 234,5. */
  COMMA;

  /** Compiled only for a file that needs it. */
  private static final class Grouped {
    static final Pattern NUMBER =
        Pattern.compile(
            "(-?[1-9]\\d{0,2}([,. '\\u00a0\\u202f\\u2019])\\d{3}(?:\\2\\d{3}){0,12})(?:([.,])(\\d+))?");
  }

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
    Matcher number = this == PLAIN ? null : Grouped.NUMBER.matcher(text);
    String mark = this == COMMA ? "," : ".";
    if (number == null || !number.matches() || number.group(2).equals(mark)) {
      return null;
    }
    String whole = number.group(1).replace(number.group(2), "");
    if (number.group(3) == null) {
      return whole;
    }
    return number.group(3).equals(mark) ? whole + mark + number.group(4) : null;
  }
}
