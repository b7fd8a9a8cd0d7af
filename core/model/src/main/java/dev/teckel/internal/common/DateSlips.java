package dev.teckel.internal.common;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Letters of the wrong case in a date pattern, as spreadsheets and other SQL would have them. Java
 * takes them, and gives another date.
 */
public final class DateSlips {
  private static final Pattern MINUTE_IN_DATE =
      Pattern.compile("[yu][-/.]?m|m[-/.]?[yu]|d[-/.]m|m[-/.]d|mmm");
  private static final Pattern MONTH_IN_TIME = Pattern.compile("[HhKk]:M");
  private static final Pattern DAY_BESIDE_MONTH =
      Pattern.compile("M[-/. ]?DD?(?!D)|(?<!D)DD?[-/. ]?M");

  private DateSlips() {}

  /** What is wrong with a pattern, as a clause. */
  public static Optional<String> in(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "'");
    if (!letters.contains("M") && MINUTE_IN_DATE.matcher(letters).find()) {
      return Optional.of("`m` is the minute, and the month is `M`");
    }
    if (MONTH_IN_TIME.matcher(letters).find()) {
      return Optional.of("`M` is the month, and the minute is `m`");
    }
    return !letters.contains("d") && DAY_BESIDE_MONTH.matcher(letters).find()
        ? Optional.of("`D` is the day of the year, and that of the month is `d`")
        : Optional.empty();
  }
}
