package dev.teckel.internal.files.read.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A pattern of the fields that most have, such as {@code dd.MM.yyyy HH:mm} or {@code d-MMM-yy}. It
 * reads bytes twenty times as fast as a formatter reads text, and engines can parse it too.
 */
final class UsualPattern {
  /** What {@link #read} gives for text that does not surely fit. */
  static final long UNSURE = -1;

  private static final Pattern PART =
      Pattern.compile("yyyy|yy|M{1,4}|dd?|HH?|hh?|mm|ss|S{1,6}|a|[-/.:, ]|'[TZ]'");
  private static final String FIELDS = "yMdHhmsSa";
  private static final String DATE = "yMd";
  private static final List<String> TIMES = List.of("", "Hm", "Hms", "HmsS", "hma", "hmsa");

  /** From here on, {@code strptime} puts a year of two digits in another century than Java. */
  private static final int FIRST_PAST_YEAR = 69;

  /** A moment is packed as the digits yyyyMMdd, above this many bits of microseconds. */
  private static final int TIME_BITS = 37;

  private static final int[] MICROS_PER_DIGIT = {0, 100_000, 10_000, 1000, 100, 10, 1};

  /** For each part, its letter or its mark. */
  private final char[] letters;

  /** For each part, how often its letter stands; 0 for a mark. */
  private final int[] widths;

  private final boolean dated;

  private UsualPattern(List<String> parts, boolean dated) {
    this.dated = dated;
    letters = new char[parts.size()];
    widths = new int[parts.size()];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = parts.get(i).replace("'", "").charAt(0);
      widths[i] = FIELDS.indexOf(letters[i]) < 0 ? 0 : parts.get(i).length();
    }
  }

  /** Nothing for a pattern of another kind. */
  static Optional<UsualPattern> ofDate(String pattern) {
    return of(pattern, DATE);
  }

  static UsualPattern ofTime(String pattern) {
    return of(pattern, "").orElseThrow();
  }

  private static Optional<UsualPattern> of(String pattern, String date) {
    List<String> parts = new ArrayList<>();
    Matcher part = PART.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = part.end()) {
      if (!part.region(at, pattern.length()).lookingAt()
          || pattern.startsWith("''", part.end() - 1)) {
        return Optional.empty();
      }
      parts.add(part.group());
    }
    StringBuilder fields = new StringBuilder();
    for (int i = 0; i < FIELDS.length(); i++) {
      char field = FIELDS.charAt(i);
      for (String each : parts) {
        fields.append(each.charAt(0) == field ? String.valueOf(field) : "");
      }
    }
    return TIMES.stream().anyMatch(time -> (date + time).contentEquals(fields))
        ? Optional.of(new UsualPattern(parts, !date.isEmpty()))
            .filter(UsualPattern::keepsNumbersApart)
        : Optional.empty();
  }

  /** Numbers may touch only where each has a fixed width. */
  private boolean keepsNumbersApart() {
    return IntStream.range(1, letters.length)
        .filter(i -> isNumber(i - 1) && isNumber(i))
        .allMatch(i -> widths[i - 1] > 1 && widths[i] > 1 && letters[i - 1] != 'S');
  }

  private boolean isNumber(int part) {
    return widths[part] > 0 && letters[part] != 'a' && (letters[part] != 'M' || widths[part] < 3);
  }

  /**
   * The moment that some text gives, for {@link #moment} to unpack, or {@link #UNSURE}. The
   * formatter takes a few more spellings, such as a longer year. A time alone is its microseconds.
   */
  long read(byte[] bytes, int from, int to) {
    int at = from;
    int year = 0;
    int month = 0;
    int day = 0;
    int seconds = 0;
    int micros = 0;
    for (int i = 0; i < letters.length; i++) {
      int width = widths[i];
      char letter = letters[i];
      if (width == 0) {
        if (at == to || bytes[at++] != letter) {
          return UNSURE;
        }
      } else if (letter == 'a') {
        boolean later = AsciiWords.is("pm", bytes, at, Math.min(to, at + 2));
        if (!later && !AsciiWords.is("am", bytes, at, Math.min(to, at + 2))) {
          return UNSURE;
        }
        seconds += later ? 12 * 3600 : 0;
        at += 2;
      } else if (letter == 'M' && width > 2) {
        int end = AsciiWords.skipLetters(bytes, at, to);
        month = AsciiWords.month(bytes, at, end);
        if (month == 0 || end - at != (width == 3 ? 3 : AsciiWords.monthLength(month))) {
          return UNSURE;
        }
        at = end;
      } else {
        int start = at;
        int value = 0;
        for (int most = Math.min(to, at + (width == 1 && letter != 'S' ? 2 : width));
            at < most && (char) (bytes[at] - '0') <= 9;
            at++) {
          value = value * 10 + bytes[at] - '0';
        }
        boolean fits = at - start >= width;
        switch (letter) {
          case 'y' -> {
            fits &= width == 4 || value < FIRST_PAST_YEAR;
            year = width == 4 ? value : 2000 + value;
          }
          case 'M' -> month = value;
          case 'd' -> day = value;
          case 'H', 'h' -> {
            fits &= letter == 'H' ? value < 24 : value >= 1 && value <= 12;
            seconds += (letter == 'H' ? value : value % 12) * 3600;
          }
          case 'S' -> micros = value * MICROS_PER_DIGIT[width];
          default -> {
            fits &= value < 60;
            seconds += letter == 'm' ? value * 60 : value;
          }
        }
        if (!fits) {
          return UNSURE;
        }
      }
    }
    return at == to && (!dated || IsoDates.isDate(year, month, day))
        ? (year * 10_000L + month * 100L + day) << TIME_BITS | (seconds * 1_000_000L + micros)
        : UNSURE;
  }

  static int year(long packed) {
    return (int) (packed >>> TIME_BITS) / 10_000;
  }

  static LocalDateTime moment(long packed) {
    int date = (int) (packed >>> TIME_BITS);
    return LocalDate.of(year(packed), date / 100 % 100, date % 100)
        .atTime(LocalTime.ofNanoOfDay((packed & ((1L << TIME_BITS) - 1)) * 1000));
  }

  /** The pattern as C's {@code strptime} has it. */
  String strptime() {
    StringBuilder format = new StringBuilder();
    for (int i = 0; i < letters.length; i++) {
      int field = FIELDS.indexOf(letters[i]);
      if (letters[i] == 'y' && widths[i] == 2) {
        format.append("%y");
      } else if (letters[i] == 'M' && widths[i] > 2) {
        format.append(widths[i] == 3 ? "%b" : "%B");
      } else {
        format.append(field < 0 ? String.valueOf(letters[i]) : "%" + "YmdHIMSfp".charAt(field));
      }
    }
    return format.toString();
  }
}
