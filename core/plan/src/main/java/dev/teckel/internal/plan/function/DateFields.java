package dev.teckel.internal.plan.function;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The words for the parts of a date or time. */
public final class DateFields {
  /** Each field of {@code extract}, and Spark's other names for it. */
  public static final Map<String, String> ALL =
      spellings(
          "year y years yr yrs",
          "quarter qtr",
          "month mon mons months",
          "week w weeks",
          "day d days",
          "dayofweek dow",
          "dayofweek_iso dow_iso",
          "dayofyear doy",
          "hour h hours hr hrs",
          "minute m min mins minutes",
          "second s sec seconds secs");

  private DateFields() {}

  /** Maps each word of a group to its first. */
  public static Map<String, String> spellings(String... groups) {
    Map<String, String> names = new HashMap<>();
    for (String group : groups) {
      List<String> words = List.of(group.split(" ", -1));
      words.forEach(word -> names.put(word, words.get(0)));
    }
    return Map.copyOf(names);
  }
}
