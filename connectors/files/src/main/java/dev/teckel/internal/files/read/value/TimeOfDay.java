package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The time that follows a date, in any spelling that has one reading: {@code 13:05}, {@code 1:05:09
 * PM}, {@code 13:05:09.5 +01:00}.
 *
 * @param dateEnd where the date before it ends
 * @param sinceMidnight in UTC, so that an offset may take it into another day
 * @param spelling the one of the {@link Facts} that tells how it is spelled
 */
record TimeOfDay(int dateEnd, Duration sinceMidnight, long spelling) {
  /** The fact of a date that no time follows. */
  static final long NONE = Facts.FIRST_TIME_SPELLING;

  /** The spellings that engines can parse. Each has a fact, in this order from {@link #NONE} on. */
  private static final UsualPattern[] USUAL =
      Stream.of("", " H:mm:ss", " H:mm", " H:mm:ss.SSS", " H:mm:ss.SSSSSS", " h:mm a", " h:mm:ss a")
          .map(UsualPattern::ofTime)
          .toArray(UsualPattern[]::new);

  private static final int FIRST_OF_HALF_DAYS = 5;

  private static final Pattern TIME =
      Pattern.compile(
          "(?:T|,? {1,2})(\\d\\d?):([0-5]\\d)(?::([0-5]\\d)(?:[.,](\\d{1,6})0{0,3})?)?"
              + "(?:[ \\u202f]?([AaPp])[Mm])?"
              + "(?: ?(?:Z|UTC|GMT|([+-](?:0\\d|1[0-5])(?::?[0-5]\\d)?)))?\\z");

  /** The {@code strptime} formats of the times that a column has shown; none if some is unusual. */
  static List<String> formats(long facts) {
    return IntStream.range(0, Facts.has(facts, Facts.RARE_TIME) ? 0 : USUAL.length)
        .filter(i -> Facts.has(facts, NONE << i))
        .mapToObj(i -> USUAL[i].strptime())
        .toList();
  }

  /** The time at the end of some text, if there is one, and if the date before it is ASCII. */
  static @Nullable TimeOfDay in(byte[] bytes, int from, int to) {
    int colon = from;
    while (colon < to && bytes[colon] != ':') {
      colon++;
    }
    if (colon == to || colon - from < "y HH".length()) {
      return null;
    }
    int space = bytes[colon - 2] == ' ' ? colon - 2 : colon - 3;
    // Only those of one kind can fit, and each attempt reads most of the time.
    int first = (bytes[to - 1] | ' ') == 'm' ? FIRST_OF_HALF_DAYS : 1;
    for (int i = first; i < USUAL.length && (char) (bytes[space - 1] - '0') <= 9; i++) {
      long micros = USUAL[i].read(bytes, space, to);
      if (micros != UsualPattern.UNSURE) {
        return new TimeOfDay(space, Duration.ofNanos(micros * 1000), NONE << i);
      }
    }
    Matcher time = TIME.matcher(new String(bytes, from, to - from, StandardCharsets.UTF_8));
    int start = Math.max(0, colon - from - ",  HH".length());
    return start < time.regionEnd() && time.find(start) ? unusual(time, from + time.start()) : null;
  }

  private static @Nullable TimeOfDay unusual(Matcher time, int dateEnd) {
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
        dateEnd,
        Duration.ofHours(hour)
            .plusMinutes(Integer.parseInt(time.group(2)))
            .plusSeconds(time.group(3) == null ? 0 : Integer.parseInt(time.group(3)))
            .plusNanos(Integer.parseInt(fraction + "0".repeat(9 - fraction.length())))
            .minusSeconds(
                time.group(6) == null ? 0 : ZoneOffset.of(time.group(6)).getTotalSeconds()),
        Facts.RARE_TIME);
  }
}
