package dev.teckel.internal.tools.test;

import dev.teckel.internal.runtime.run.Mask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says how an asset's rows differ from the expected ones, a line for each difference. */
final class Comparison {
  /** Doubles that are not equal are matched by trying every pair, up to this many. */
  private static final long MOST_PAIRS = 25_000_000;

  private final String asset;
  private final List<String> columns;
  private final Mask mask;
  private final List<String> differences = new ArrayList<>();

  private Comparison(String asset, List<String> columns, Mask mask) {
    this.mask = mask;
    this.asset = asset;
    this.columns = columns;
  }

  /**
   * @param key positions in {@code columns}; no two expected rows agree in all of them
   */
  static List<String> of(
      String asset,
      List<String> columns,
      List<Integer> key,
      boolean ordered,
      List<List<Typed>> expected,
      List<List<Typed>> actual,
      Mask mask) {
    Comparison comparison = new Comparison(asset, columns, mask);
    if (!key.isEmpty()) {
      comparison.byKey(key, expected, actual);
    } else if (ordered
        && expected.size() == actual.size()
        && !comparison.unmatched(expected, actual).isEmpty()) {
      IntStream.range(0, expected.size())
          .forEach(i -> comparison.cells("row " + (i + 1), expected.get(i), actual.get(i)));
    } else {
      comparison.differences.addAll(comparison.unmatched(expected, actual));
    }
    if (ordered && comparison.differences.isEmpty()) {
      comparison.order(key, expected, actual);
    }
    return comparison.differences;
  }

  static List<Typed> keyOf(List<Typed> row, List<Integer> key) {
    return key.stream().map(row::get).toList();
  }

  private void byKey(List<Integer> key, List<List<Typed>> expected, List<List<Typed>> actual) {
    Map<List<Typed>, List<List<Typed>>> found = new LinkedHashMap<>();
    actual.forEach(
        row -> found.computeIfAbsent(keyOf(row, key), first -> new ArrayList<>()).add(row));
    for (List<Typed> row : expected) {
      List<List<Typed>> matches =
          Objects.requireNonNullElse(found.remove(keyOf(row, key)), List.of());
      if (matches.size() == 1) {
        cells(label(row, key), row, matches.get(0));
      } else {
        differences.add(
            asset
                + "["
                + label(row, key)
                + "]: expected one row, got "
                + (matches.isEmpty() ? "none" : String.valueOf(matches.size())));
      }
    }
    found.values().stream()
        .flatMap(List::stream)
        .forEach(
            row ->
                differences.add(asset + "[" + label(row, key) + "]: unexpected row " + show(row)));
  }

  private void cells(String label, List<Typed> expected, List<Typed> actual) {
    for (int i = 0; i < columns.size(); i++) {
      if (!expected.get(i).isLike(actual.get(i))) {
        differences.add(
            asset
                + "["
                + label
                + "]."
                + columns.get(i)
                + ": expected "
                + shown(i, expected.get(i))
                + ", got "
                + shown(i, actual.get(i)));
      }
    }
  }

  private List<String> unmatched(List<List<Typed>> expected, List<List<Typed>> actual) {
    List<List<Typed>> missing = without(expected, actual);
    List<List<Typed>> extra = without(actual, expected);
    if ((long) missing.size() * extra.size() <= MOST_PAIRS) {
      missing.removeIf(
          row ->
              extra.stream()
                  .filter(other -> alike(row, other))
                  .findFirst()
                  .map(extra::remove)
                  .isPresent());
    }
    return Stream.concat(
            missing.stream().map(row -> asset + ": missing row " + show(row)),
            extra.stream().map(row -> asset + ": unexpected row " + show(row)))
        .toList();
  }

  /** The rows that are left when each of {@code others} has taken away one that equals it. */
  private static List<List<Typed>> without(List<List<Typed>> rows, List<List<Typed>> others) {
    Map<List<Typed>, Integer> spare = new HashMap<>();
    others.forEach(row -> spare.merge(row, 1, Integer::sum));
    List<List<Typed>> left = new ArrayList<>();
    for (List<Typed> row : rows) {
      if (spare.merge(row, -1, Integer::sum) < 0) {
        left.add(row);
      }
    }
    return left;
  }

  private void order(List<Integer> key, List<List<Typed>> expected, List<List<Typed>> actual) {
    Function<List<Typed>, String> name = row -> key.isEmpty() ? show(row) : label(row, key);
    IntStream.range(0, expected.size())
        .filter(i -> !alike(expected.get(i), actual.get(i)))
        .findFirst()
        .ifPresent(
            i ->
                differences.add(
                    asset
                        + "[row "
                        + (i + 1)
                        + "]: the rows are right but their order is not: expected "
                        + name.apply(expected.get(i))
                        + ", got "
                        + name.apply(actual.get(i))));
  }

  private static boolean alike(List<Typed> one, List<Typed> other) {
    return new Typed(one).isLike(new Typed(other));
  }

  private String label(List<Typed> row, List<Integer> key) {
    return key.stream()
        .map(i -> columns.get(i) + "=" + shown(i, row.get(i).brief()))
        .collect(Collectors.joining(", "));
  }

  private String show(List<Typed> row) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> columns.get(i) + ": " + shown(i, row.get(i)))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  private Object shown(int column, Object value) {
    return mask.value(asset, columns.get(column), value);
  }
}
