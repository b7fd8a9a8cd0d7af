package dev.teckel.internal.io.read.value;

import java.util.List;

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

  /** The marks between numbers, in the order of the constants above. */
  private static final String MARKS = "/.-";

  private static final List<String> MONTHS =
      List.of(
          "january",
          "february",
          "march",
          "april",
          "may",
          "june",
          "july",
          "august",
          "september",
          "october",
          "november",
          "december");

  private final String pattern;

  DateSpelling(String pattern) {
    this.pattern = pattern;
  }

  String pattern() {
    return pattern;
  }

  /** This spelling's reading among the {@link Facts}. */
  @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
  int bit() {
    return Facts.FIRST_SPELLING << ordinal();
  }

  /** Whether the month is a word, so that it cannot be taken for the day. */
  boolean namesMonth() {
    return pattern.contains("MMM");
  }

  /** The readings that fit some text. */
  static int readings(byte[] bytes, int from, int to) {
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

  private static int numeric(byte[] bytes, int from, int first, int second, int to) {
    int mark = MARKS.indexOf(bytes[first]);
    if (mark < 0 || second == to || bytes[second] != bytes[first]) {
      return 0;
    }
    int end = Numbers.skipDigits(bytes, second + 1, to);
    int middle = number(bytes, first + 1, second, 1, 2);
    int yearFirst = number(bytes, from, first, 4, 4);
    int lead = number(bytes, from, first, 1, 2);
    int shortYear = bytes[first] == '/' ? number(bytes, second + 1, end, 2, 2) : -1;
    int year = shortYear >= 0 ? 2000 + shortYear : number(bytes, second + 1, end, 4, 4);
    int fits =
        (IsoDates.isDate(year, middle, lead) ? DAY_SLASH.bit() : 0)
            | (IsoDates.isDate(year, lead, middle) ? MONTH_SLASH.bit() : 0)
            | (IsoDates.isDate(yearFirst, middle, number(bytes, second + 1, end, 1, 2))
                ? YEAR_SLASH.bit()
                : 0);
    if (fits == 0 || (end < to && bytes[end] != ' ')) {
      return 0;
    }
    boolean settled = end == to && (shortYear < 0 || yearFirst >= 0);
    return Facts.VAGUE_DATE | (settled ? fits << mark : 0);
  }

  private static int nameSecond(byte[] bytes, int from, int first, int to) {
    int second = Words.skipLetters(bytes, first + 1, to);
    if ((bytes[first] != ' ' && bytes[first] != '-')
        || second == to
        || bytes[second] != bytes[first]) {
      return 0;
    }
    int day = number(bytes, from, first, 1, 2);
    int shortYear = number(bytes, second + 1, to, 2, 2);
    int year = shortYear >= 0 ? 2000 + shortYear : number(bytes, second + 1, to, 4, 4);
    int fits =
        named(
            bytes,
            first + 1,
            second,
            year,
            day,
            bytes[first] == ' ' ? DAY_SHORT_NAME : DASHED_SHORT_NAME);
    return shortYear >= 0 ? fits & Facts.VAGUE_DATE : fits;
  }

  private static int nameFirst(byte[] bytes, int from, int to) {
    int first = Words.skipLetters(bytes, from, to);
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
  private static int named(byte[] bytes, int from, int to, int year, int day, DateSpelling brief) {
    for (int month = 1; month <= MONTHS.size() && to - from >= 3; month++) {
      String name = MONTHS.get(month - 1);
      if (Words.starts(name, bytes, from, to) && IsoDates.isDate(year, month, day)) {
        return Facts.VAGUE_DATE
            | (to - from == 3 ? brief.bit() : 0)
            | (to - from == name.length() ? brief.bit() << 1 : 0);
      }
    }
    return 0;
  }

  private static int number(byte[] bytes, int from, int to, int fewestDigits, int mostDigits) {
    boolean fits =
        to - from >= fewestDigits
            && to - from <= mostDigits
            && Numbers.skipDigits(bytes, from, to) == to;
    return fits ? (int) Numbers.wholeValue(bytes, from, to) : -1;
  }
}
