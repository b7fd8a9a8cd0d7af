package dev.teckel.internal.common;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Letters of the wrong case in a date pattern, as spreadsheets and other SQL would have them. Java
 * takes them, and gives another date. Each is known by the fields next to it.
 */
public final class DateSlips {
  private record Slip(Pattern letters, String reason) {}

  private static final List<Slip> SLIPS =
      List.of(
          slip(
              "[yud]m++(?![sHhKk])|(?<![HhKkms])m+[yud]",
              "`m` is the minute, and the month is `M`"),
          slip("[HhKk](:M|MM?+(?![Mdyu]))", "`M` is the month, and the minute is `m`"),
          slip("mS", "`S` is a fraction, and the second is `s`"),
          slip(
              "^(?!.*d).*(MDD?+(?!D)|(?<!D)DD?M)",
              "`D` is the day of the year, and that of the month is `d`"));

  private DateSlips() {}

  private static Slip slip(String letters, String reason) {
    return new Slip(Pattern.compile(letters), reason);
  }

  /** What is wrong with a pattern, as a clause. */
  public static Optional<String> in(String pattern) {
    // Only the letters stay, and a colon before an M.
    String letters = pattern.replaceAll("'[^']*'|(?!:M)[^A-Za-z]", "");
    return SLIPS.stream()
        .filter(slip -> slip.letters().matcher(letters).find())
        .map(Slip::reason)
        .findFirst();
  }
}
