package dev.teckel.internal.files.read.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A date pattern of numbers and marks alone, such as {@code dd.MM.yyyy HH:mm}. Most are, and text
 * is tested against one twenty times as fast as a formatter would. Engines can parse it too.
 */
public final class NumericPattern {
  private static final Pattern PART = Pattern.compile("yyyy|MM?|dd?|HH?|mm|ss|[-/.:, ]");
  private static final String FIELDS = "yMdHms";
  private static final List<String> WHOLE = List.of("yMd", "yMdHm", "yMdHms");

  /** For each part, its letter or its mark. */
  private final char[] letters;

  /** For each part, the fewest digits; 0 for a mark. */
  private final int[] widths;

  private NumericPattern(List<String> parts) {
    letters = new char[parts.size()];
    widths = new int[parts.size()];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = parts.get(i).charAt(0);
      widths[i] = Character.isLetter(letters[i]) ? parts.get(i).length() : 0;
    }
  }

  /** Nothing for a pattern of another kind, or one whose numbers run into each other. */
  static Optional<NumericPattern> of(String pattern) {
    List<String> parts = new ArrayList<>();
    Matcher part = PART.matcher(pattern);
    StringBuilder fields = new StringBuilder();
    for (int at = 0; at < pattern.length(); at = part.end()) {
      boolean afterNumber = at > 0 && Character.isLetter(pattern.charAt(at - 1));
      if (!part.region(at, pattern.length()).lookingAt()
          || (afterNumber && Character.isLetter(pattern.charAt(at)))) {
        return Optional.empty();
      }
      parts.add(part.group());
    }
    for (int i = 0; i < FIELDS.length(); i++) {
      char field = FIELDS.charAt(i);
      for (String each : parts) {
        fields.append(each.charAt(0) == field ? String.valueOf(field) : "");
      }
    }
    return WHOLE.contains(fields.toString())
        ? Optional.of(new NumericPattern(parts))
        : Optional.empty();
  }

  /** Whether text surely fits. The formatter takes a few more spellings, such as a longer year. */
  boolean fits(byte[] bytes, int from, int to) {
    int at = from;
    int year = 0;
    int month = 0;
    int day = 0;
    for (int i = 0; i < letters.length; i++) {
      int width = widths[i];
      if (width == 0) {
        if (at == to || bytes[at++] != letters[i]) {
          return false;
        }
        continue;
      }
      int start = at;
      int value = 0;
      for (int most = Math.min(to, at + Math.max(2, width));
          at < most && (char) (bytes[at] - '0') <= 9;
          at++) {
        value = value * 10 + bytes[at] - '0';
      }
      char letter = letters[i];
      if (at - start < width
          || (letter == 'H' && value > 23)
          || (letter >= 'm' && letter < 'y' && value > 59)) {
        return false;
      }
      year = letter == 'y' ? value : year;
      month = letter == 'M' ? value : month;
      day = letter == 'd' ? value : day;
    }
    return at == to && IsoDates.isDate(year, month, day);
  }

  /** The pattern as C's {@code strptime} has it. */
  public String strptime() {
    StringBuilder format = new StringBuilder();
    for (char letter : letters) {
      int field = FIELDS.indexOf(letter);
      format.append(field < 0 ? String.valueOf(letter) : "%" + "YmdHMS".charAt(field));
    }
    return format.toString();
  }
}
