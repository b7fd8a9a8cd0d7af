package dev.teckel.internal.agreement;

import dev.teckel.internal.agreement.generate.Json;
import dev.teckel.internal.agreement.generate.Pipeline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * What a backend made of a pipeline.
 *
 * @param outcome {@link #ROWS}, {@link #INVALID} or the code of the error
 * @param text the JSON lines of each output, with a form feed between two, or the error's message
 */
record Answer(String outcome, String text) {
  static final String ROWS = "rows";

  /** The document was refused, which is the generator's or the shrinker's doing. */
  static final String INVALID = "invalid";

  private static final String BETWEEN = "\f";

  private static final double TOLERANCE = 1e-9;

  static Answer ofOutput(String... outputs) {
    Answer answer = new Answer(ROWS, String.join(BETWEEN, outputs));
    try {
      answer.outputs().forEach(Answer::rows);
      return answer;
    } catch (JacksonException e) {
      return new Answer("no JSON", "error: the output is no JSON: " + e.getOriginalMessage());
    }
  }

  boolean hasRows() {
    return outcome.equals(ROWS);
  }

  boolean isUnsupported() {
    return outcome.equals("E-X-UNSUPPORTED");
  }

  /** The answer of each output by itself. */
  List<Answer> outputs() {
    return Stream.of(text.split(BETWEEN, -1)).map(lines -> new Answer(outcome, lines)).toList();
  }

  /** The same, with a tolerance for the digits that depend on the C library. */
  Answer withRoughCurves() {
    return new Answer(outcome, text.replace("\"curve_", "\"rough_curve_"));
  }

  List<Map<String, Object>> rows() {
    return text.lines().map(Json::readObject).toList();
  }

  /** How another answer differs from this one, given which outputs have an order. */
  Optional<String> difference(Answer other, List<Boolean> ordered) {
    if (!hasRows() || !other.hasRows()) {
      return difference(other, false);
    }
    return IntStream.range(0, ordered.size())
        .mapToObj(i -> outputs().get(i).difference(other.outputs().get(i), ordered.get(i)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The same for one output. */
  Optional<String> difference(Answer other, boolean ordered) {
    if (!outcome.equals(other.outcome)) {
      return Optional.of(other.summary() + " instead of " + summary());
    }
    if (!hasRows() || text.equals(other.text)) {
      return Optional.empty();
    }
    List<Map<String, Object>> wanted = rows();
    List<Map<String, Object>> left = new ArrayList<>(other.rows());
    if (wanted.size() != left.size()) {
      return Optional.of(other.summary() + " instead of " + summary());
    }
    List<Map<String, Object>> missing = new ArrayList<>();
    List<Map<String, Object>> passed = new ArrayList<>();
    for (Map<String, Object> row : wanted) {
      int match =
          IntStream.range(0, ordered ? 1 : left.size())
              .filter(i -> same(row, left.get(i), ""))
              .findFirst()
              .orElse(-1);
      if (match >= 0) {
        left.remove(match);
      } else {
        missing.add(row);
        if (ordered) {
          passed.add(left.remove(0));
        }
      }
    }
    return missing.stream()
        .findFirst()
        .map(row -> nearest(row, ordered ? passed.subList(0, 1) : left));
  }

  /** The cells in which a row differs from the one of several that is most like it. */
  private static String nearest(Map<String, Object> wanted, List<Map<String, Object>> rows) {
    return rows.stream()
        .map(row -> differences(wanted, row))
        .min(Comparator.comparingInt(List::size))
        .map(cells -> cells.isEmpty() ? "other columns" : String.join("; ", cells))
        .orElseThrow();
  }

  private static List<String> differences(Map<String, Object> wanted, Map<String, Object> row) {
    return wanted.keySet().stream()
        .filter(column -> !same(wanted.get(column), row.get(column), column))
        .map(
            column ->
                "%s = %s instead of %s"
                    .formatted(column, Json.write(row.get(column)), Json.write(wanted.get(column))))
        .toList();
  }

  private String summary() {
    return hasRows()
        ? text.lines().count() + " rows"
        : text.lines()
            .filter(line -> line.matches("error.*|\\s*= note.*"))
            .map(String::strip)
            .collect(Collectors.joining(" "));
  }

  private static boolean same(Object one, Object other, String column) {
    if (one instanceof Map<?, ?> a && other instanceof Map<?, ?> b) {
      return List.copyOf(a.keySet()).equals(List.copyOf(b.keySet()))
          && a.keySet().stream().allMatch(key -> same(a.get(key), b.get(key), key.toString()));
    }
    if (one instanceof List<?> a && other instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i), column));
    }
    return (one instanceof Json.Numeral a && other instanceof Json.Numeral b)
        ? same(a.text(), b.text(), column)
        : Objects.equals(one, other);
  }

  /**
   * By their text, except where that is open: for a very large or very small double, and for the
   * two zeros, of which a window or a collection may pick either.
   */
  private static boolean same(String one, String other, String column) {
    if (one.equals(other)) {
      return true;
    }
    double a = Double.parseDouble(one);
    double b = Double.parseDouble(other);
    if (!Double.isFinite(a) || !Double.isFinite(b)) {
      return false;
    }
    if (Pipeline.isRough(column)) {
      return Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a));
    }
    if (Pipeline.mayBeFloat(column) && Math.abs(a) >= 1e7 && (a == b || sameFloat(one, other))) {
      return true;
    }
    return a == b && (one + other).matches(".*[eE].*|(-?0\\.0){2}");
  }

  /** Java 17 may write a float with a digit more than it needs, but never with more than nine. */
  private static boolean sameFloat(String one, String other) {
    return Float.parseFloat(one) == Float.parseFloat(other)
        && Stream.of(one, other)
            .allMatch(text -> new BigDecimal(text).stripTrailingZeros().precision() <= 9);
  }
}
