package dev.teckel.internal.files.read.value;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The time that follows a date, in any spelling that has one reading: {@code 13:05}, {@code 1:05:09
 * PM}, {@code 13:05:09.5 +01:00}.
 *
 * @param dateEnd where the date before it ends
 * @param sinceMidnight in UTC, so that an offset may take it into another day
 */
record TimeOfDay(int dateEnd, Duration sinceMidnight) {
  private static final Pattern TIME =
      Pattern.compile(
          "(?:T|,? {1,2})(\\d\\d?):([0-5]\\d)(?::([0-5]\\d)(?:[.,](\\d{1,6})0{0,3})?)?"
              + "(?:[ \\u202f]?([AaPp])[Mm])?"
              + "(?: ?(?:Z|UTC|GMT|([+-](?:0\\d|1[0-5])(?::?[0-5]\\d)?)))?\\z");

  /** The time at the end of some text, if there is one. */
  static @Nullable TimeOfDay in(String text) {
    int colon = text.indexOf(':');
    Matcher time = TIME.matcher(text);
    if (colon < 0 || !time.find(Math.max(0, colon - ",  HH".length()))) {
      return null;
    }
    int hour = Integer.parseInt(time.group(1));
    String half = time.group(5);
    if (half == null ? hour > 23 : hour < 1 || hour > 12) {
      return null;
    }
    if (half != null) {
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = time.group(4) == null ? "" : time.group(4);
    return new TimeOfDay(
        time.start(),
        Duration.ofHours(hour)
            .plusMinutes(Integer.parseInt(time.group(2)))
            .plusSeconds(time.group(3) == null ? 0 : Integer.parseInt(time.group(3)))
            .plusNanos(Integer.parseInt(fraction + "0".repeat(9 - fraction.length())))
            .minusSeconds(
                time.group(6) == null ? 0 : ZoneOffset.of(time.group(6)).getTotalSeconds()));
  }
}
