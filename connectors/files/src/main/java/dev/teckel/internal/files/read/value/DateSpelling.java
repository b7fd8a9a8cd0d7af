package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of a date other than ISO's that inference knows. */
enum DateSpelling {
  DAY_SLASH("d/M/yyyy"),
  DAY_POINT("d.M.yyyy"),
  DAY_DASH("d-M-yyyy"),
  MONTH_SLASH("M/d/yyyy"),
  MONTH_POINT("M.d.yyyy"),
  MONTH_DASH("M-d-yyyy"),
  YEAR_SLASH("yyyy/M/d"),
  YEAR_POINT("yyyy.M.d"),
  YEAR_DASH("yyyy-M-d"),
  DAY_SHORT_NAME("d MMM yyyy"),
  DAY_FULL_NAME("d MMMM yyyy"),
  DASHED_SHORT_NAME("d-MMM-yyyy"),
  DASHED_FULL_NAME("d-MMMM-yyyy"),
  SHORT_NAME_DAY("MMM d, yyyy"),
  FULL_NAME_DAY("MMMM d, yyyy");

  /** The reading that ISO's dates share with others, such as 2024-3-2. */
  static final long ISO = YEAR_DASH.bit();

  private static final int LONGEST = 60;

  private final String pattern;

  DateSpelling(String pattern) {
    this.pattern = pattern;
  }

  String pattern() {
    return pattern;
  }

  /** This spelling's reading among the {@link Facts}. */
  @SuppressWarnings("EnumOrdinal") // The order is that of the bits.
  long bit() {
    return Facts.FIRST_SPELLING << ordinal();
  }

  /** Whether the month is a word, so that it cannot be taken for the day. */
  boolean namesMonth() {
    return pattern.contains("MMM");
  }

  /** The readings that fit some text, and the facts of the time that follows the date. */
  static long readings(byte[] bytes, int from, int to) {
    long date = dateReadings(bytes, from, to);
    long time = TimeOfDay.NONE;
    TimeOfDay found = date != 0 || to - from > LONGEST ? null : TimeOfDay.in(bytes, from, to);
    if (found != null && found.dateEnd() > from) {
      date = dateReadings(bytes, from, found.dateEnd());
      time = Facts.TIME | found.spelling();
    }
    // Such dates may stand among ISO's, whose times do not come this way.
    return date == 0 ? 0 : date | time | (date == ISO ? Facts.RARE_TIME : 0);
  }

  /**
   * Whether text is a date to a person, although its year has two digits or its time is in a
   * spelling that we do not know.
   */
  static boolean resemblesDate(String text) {
    Matcher date = Resemblance.DATE.matcher(text);
    if (!date.matches()) {
      return false;
    }
    String century =
        date.group("year").length() == 2 && !date.group("start").matches("\\d{4}.*") ? "20" : "";
    // 1.2.10 is a version.
    if (!century.isEmpty() && date.group("start").matches("\\d\\.\\d+\\.|\\d+\\.\\d\\.")) {
      return false;
    }
    byte[] bytes =
        (date.group("start") + century + date.group("year")).getBytes(StandardCharsets.UTF_8);
    return dateReadings(bytes, 0, bytes.length) != 0;
  }

  /** Compiled only for a file that needs it. */
  private static final class Resemblance {
    static final Pattern DATE =
        Pattern.compile(
            "(?<start>\\w+[-/. ]\\w+(?:[-/. ]|, ))(?<year>\\d{1,4})(?:(?:T|,? +)\\d\\d?[:.h]\\d\\d.{0,30})?");
  }

  private static long dateReadings(byte[] bytes, int from, int to) {
    int first = Numbers.skipDigits(bytes, from, to);
    if (first == from) {
      return nameFirst(bytes, from, to);
    }
    if (first - from > 4 || first + 1 >= to) {
      return 0;
    }
    int second = Numbers.skipDigits(bytes, first + 1, to);
    return second == first + 1
        ? nameSecond(bytes, from, first, to)
        : numeric(bytes, from, first, second, to);
  }

  private static long numeric(byte[] bytes, int from, int first, int second, int to) {
    // The constants come in the order `/`, `.`, `-`, as these do backwards in ASCII.
    int mark = '/' - bytes[first];
    if (mark < 0
        || mark > 2
        || second == to
        || bytes[second] != bytes[first]
        || second - first > 3) {
      return 0;
    }
    int lead = (int) Numbers.wholeValue(bytes, from, first);
    int middle = (int) Numbers.wholeValue(bytes, first + 1, second);
    if (first - from == 4) {
      int day = number(bytes, second + 1, to, 1, 2);
      return IsoDates.isDate(lead, middle, day) ? YEAR_SLASH.bit() << mark : 0;
    }
    int year = first - from == 3 ? -1 : number(bytes, second + 1, to, 4, 4);
    long fits =
        (IsoDates.isDate(year, middle, lead) ? DAY_SLASH.bit() : 0)
            | (IsoDates.isDate(year, lead, middle) ? MONTH_SLASH.bit() : 0);
    return fits << mark;
  }

  private static long nameSecond(byte[] bytes, int from, int first, int to) {
    int second = AsciiWords.skipLetters(bytes, first + 1, to);
    if ((bytes[first] != ' ' && bytes[first] != '-')
        || second == to
        || bytes[second] != bytes[first]) {
      return 0;
    }
    return named(
        bytes,
        first + 1,
        second,
        number(bytes, second + 1, to, 4, 4),
        number(bytes, from, first, 1, 2),
        bytes[first] == ' ' ? DAY_SHORT_NAME : DASHED_SHORT_NAME);
  }

  private static long nameFirst(byte[] bytes, int from, int to) {
    int first = AsciiWords.skipLetters(bytes, from, to);
    int comma = to - ", yyyy".length();
    if (comma <= first || bytes[first] != ' ' || bytes[comma] != ',' || bytes[comma + 1] != ' ') {
      return 0;
    }
    return named(
        bytes,
        from,
        first,
        number(bytes, comma + 2, to, 4, 4),
        number(bytes, first + 1, comma, 1, 2),
        SHORT_NAME_DAY);
  }

  /**
   * The readings of a date with a month's name: {@code brief}, the constant after it, or for May
   * both.
   */
  private static long named(byte[] bytes, int from, int to, int year, int day, DateSpelling brief) {
    int month = AsciiWords.month(bytes, from, to);
    if (!IsoDates.isDate(year, month, day)) {
      return 0;
    }
    return (to - from == 3 ? brief.bit() : 0)
        | (to - from == AsciiWords.monthLength(month) ? brief.bit() << 1 : 0);
  }

  private static int number(byte[] bytes, int from, int to, int fewestDigits, int mostDigits) {
    boolean fits =
        to - from >= fewestDigits
            && to - from <= mostDigits
            && Numbers.skipDigits(bytes, from, to) == to;
    return fits ? (int) Numbers.wholeValue(bytes, from, to) : -1;
  }
}
