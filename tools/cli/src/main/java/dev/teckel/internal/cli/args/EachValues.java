package dev.teckel.internal.cli.args;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * The value of {@code --each}: a variable, and items with commas between them.
 *
 * @param items the values of each, which are several for a range
 */
public record EachValues(String variable, List<List<String>> items) {
  private static final int MOST = 10_000;
  private static final String RANGE =
      "a range of days, months or whole numbers, such as 2025-03-01..2025-03-31";

  public static EachValues parse(String text) {
    Map.Entry<String, String> pair = OptionParsers.pair(text);
    List<List<String>> items = new ArrayList<>();
    int count = 0;
    for (String item : pair.getValue().split(",", -1)) {
      if (item.isBlank()) {
        throw new IllegalArgumentException(
            "values with commas between them, and none that is empty");
      }
      items.add(expand(item.strip()));
      count += items.get(items.size() - 1).size();
      if (count > MOST) {
        throw tooMany();
      }
    }
    EachValues each = new EachValues(pair.getKey(), items);
    if (Set.copyOf(each.values()).size() < count) {
      throw new IllegalArgumentException("each value only once");
    }
    return each;
  }

  /** A path such as {@code ../a} is no range. */
  private static List<String> expand(String item) {
    if (!item.contains("..") || item.contains("/")) {
      return List.of(item);
    }
    String[] ends = item.split(" *\\.\\. *", 2);
    try {
      if (item.matches("\\d{4}-\\d\\d-\\d\\d\\D.*")) {
        LocalDate first = LocalDate.parse(ends[0]);
        return range(
            item, ChronoUnit.DAYS.between(first, LocalDate.parse(ends[1])), first::plusDays);
      }
      if (item.matches("\\d{4}-.*")) {
        YearMonth first = YearMonth.parse(ends[0]);
        return range(
            item, ChronoUnit.MONTHS.between(first, YearMonth.parse(ends[1])), first::plusMonths);
      }
      long first = Long.parseLong(ends[0]);
      String format = ends[0].startsWith("0") ? "%0" + ends[0].length() + "d" : "%d";
      return range(
          item,
          Math.subtractExact(Long.parseLong(ends[1]), first),
          step -> String.format(Locale.ROOT, format, first + step));
    } catch (DateTimeException | NumberFormatException | ArithmeticException noRange) {
      throw OptionParsers.refusal(RANGE, item);
    }
  }

  private static List<String> range(String item, long steps, LongFunction<?> value) {
    if (steps < 0) {
      throw OptionParsers.refusal("a range that starts before it ends", item);
    }
    if (steps >= MOST) {
      throw tooMany();
    }
    return LongStream.rangeClosed(0, steps).mapToObj(value).map(String::valueOf).toList();
  }

  private static IllegalArgumentException tooMany() {
    return new IllegalArgumentException("at most " + MOST + " values");
  }

  public List<String> values() {
    return items.stream().flatMap(List::stream).toList();
  }

  /** The option's text without its first values. */
  public String after(int done) {
    StringJoiner rest = new StringJoiner(",", variable + "=", "");
    int skipped = done;
    for (List<String> item : items) {
      int last = item.size() - 1;
      if (skipped <= last) {
        rest.add(item.get(skipped) + (skipped < last ? ".." + item.get(last) : ""));
      }
      skipped = Math.max(0, skipped - item.size());
    }
    return rest.toString();
  }
}
