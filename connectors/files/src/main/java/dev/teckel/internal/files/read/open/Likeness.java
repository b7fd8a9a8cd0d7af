package dev.teckel.internal.files.read.open;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells from the starts of two text files whether they hold the same table. */
final class Likeness {
  private static final int LINES = 10;
  private static final Pattern KEY = Pattern.compile("\"[^\"\\n]++\"(?=\\s*+:)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]?)[^\"]*+\"");

  /** A comma before a space is that of a sentence. */
  private static final Pattern FIELD = Pattern.compile("(?:[^,;\t|]++|, )++");

  private Likeness() {}

  /** Whether both are JSON, and share at least half of their keys. */
  static boolean ofJson(String model, String other) {
    return isJson(other) && overlap(keys(model), keys(other)) >= 0.5;
  }

  /** Whether the other has most of the model's header, or starts with a row like one of its own. */
  static boolean ofCsv(String model, String other, boolean header) {
    List<String> own = lines(model);
    List<String> lines = lines(other);
    if (own.isEmpty()
        || lines.isEmpty()
        || other.indexOf(0) >= 0
        || (isJson(other) && !isJson(model))) {
      return false;
    }
    // Titles may stand above either header.
    Set<String> names =
        own.stream()
            .map(Likeness::names)
            .reduce((a, b) -> 2 * a.size() > b.size() ? a : b)
            .orElseThrow();
    if (lines.stream()
        .limit(names.size() > 1 ? LINES : 1)
        .anyMatch(line -> overlap(names, names(line)) > 0.5)) {
      return true;
    }
    String form = form(lines.get(0));
    return form.length() > 1
        && (!header || form.contains("9"))
        && own.stream().skip(header ? 1 : 0).map(Likeness::form).anyMatch(form::equals);
  }

  private static boolean isJson(String text) {
    return text.stripLeading().startsWith("{") || text.stripLeading().startsWith("[");
  }

  private static Set<String> keys(String json) {
    return KEY.matcher(json).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  private static List<String> lines(String text) {
    return text.lines().filter(line -> !line.isBlank()).limit(LINES).toList();
  }

  private static Set<String> names(String line) {
    return Stream.of(line.toLowerCase(Locale.ROOT).replace("\"", "").split("[,;\t|]"))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toSet());
  }

  /** A line's separators, with `9` for a field that starts as a number does and `a` for another. */
  private static String form(String line) {
    return FIELD
        .matcher(QUOTED.matcher(line).replaceAll("$1"))
        .replaceAll(field -> field.group().matches("(?s)[-+]?[0-9].*") ? "9" : "a");
  }

  /** The share of the larger set that the other has too. */
  private static double overlap(Set<String> a, Set<String> b) {
    return a.stream().filter(b::contains).count()
        / (double) Math.max(1, Math.max(a.size(), b.size()));
  }
}
