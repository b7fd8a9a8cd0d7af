package dev.teckel.internal.testkit;

import static dev.teckel.internal.testkit.Mismatch.require;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares an output of JSON lines with the table that a case expects. */
final class Tables {
  private static final String ANY = "<any>";
  private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d");
  private static final double RELATIVE_TOLERANCE = 1e-9;
  private static final double ABSOLUTE_TOLERANCE = 1e-12;
  private static final int ROWS_SHOWN = 5;

  private Tables() {}

  static void check(String name, Data wanted, String lines) {
    List<String> columns = wanted.get("columns").texts();
    List<List<Data>> rows = new ArrayList<>();
    for (Data found : parse(name, lines)) {
      List<String> names = List.copyOf(found.entries().keySet());
      require(names.equals(columns), () -> name + ": columns " + names + ", expected " + columns);
      rows.add(List.copyOf(found.entries().values()));
    }
    List<Data> wantedRows = wanted.get("rows").items();
    require(
        rows.size() == wantedRows.size(),
        () ->
            name
                + ": "
                + rows.size()
                + " rows, expected "
                + wantedRows.size()
                + ": "
                + first(rows, ROWS_SHOWN));
    for (Data row : wantedRows) {
      List<List<Data>> candidates =
          Boolean.TRUE.equals(wanted.get("ordered").value()) ? first(rows, 1) : rows;
      rows.remove(
          IntStream.range(0, candidates.size())
              .filter(i -> same(row.items(), candidates.get(i)))
              .findFirst()
              .orElseThrow(
                  () ->
                      new Mismatch(
                          name
                              + ": expected row "
                              + row
                              + ", found "
                              + first(candidates, ROWS_SHOWN))));
    }
  }

  private static <T> List<T> first(List<T> items, int count) {
    return List.copyOf(items.subList(0, Math.min(count, items.size())));
  }

  private static List<Data> parse(String name, String lines) {
    try {
      return lines.lines().filter(line -> !line.isBlank()).map(Data::read).toList();
    } catch (IllegalArgumentException e) {
      throw new Mismatch(name + " is not JSON lines: " + e.getMessage());
    }
  }

  private static boolean same(List<Data> wanted, List<Data> found) {
    return wanted.size() == found.size()
        && IntStream.range(0, wanted.size()).allMatch(i -> same(wanted.get(i), found.get(i)));
  }

  static boolean same(Data wanted, Data found) {
    Object want = wanted.value();
    Object got = found.value();
    if (ANY.equals(want)) {
      return got != null;
    }
    if (want instanceof Number a && got instanceof Number b) {
      return same(a, b);
    }
    if (want instanceof List && got instanceof List) {
      return same(wanted.items(), found.items());
    }
    if (want instanceof Map && got instanceof Map) {
      return wanted.entries().keySet().equals(found.entries().keySet())
          && wanted.entries().entrySet().stream()
              .allMatch(entry -> same(entry.getValue(), found.get(entry.getKey())));
    }
    return Objects.equals(want, got)
        || (want instanceof String a && got instanceof String b && sameTimestamp(a, b));
  }

  /** A whole number must be met exactly, and a fraction to nine digits. */
  private static boolean same(Number want, Number got) {
    if (want instanceof Double fraction) {
      double scale = Math.max(Math.abs(fraction), Math.abs(got.doubleValue()));
      return Double.isFinite(scale)
          && Math.abs(fraction - got.doubleValue())
              <= Math.max(RELATIVE_TOLERANCE * scale, ABSOLUTE_TOLERANCE);
    }
    BigDecimal exact =
        got instanceof Double fraction && Double.isFinite(fraction)
            ? new BigDecimal(fraction)
            : got instanceof Double ? null : new BigDecimal(got.toString());
    return exact != null && exact.compareTo(new BigDecimal(want.toString())) == 0;
  }

  private static boolean sameTimestamp(String want, String got) {
    try {
      return TIMESTAMP.matcher(want).lookingAt() && timestamp(want).equals(timestamp(got));
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private static Object timestamp(String text) {
    return DateTimeFormatter.ISO_DATE_TIME.parseBest(text, Instant::from, LocalDateTime::from);
  }
}
