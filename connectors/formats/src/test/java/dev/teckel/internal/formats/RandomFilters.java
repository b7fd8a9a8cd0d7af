package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Runs seeded pipelines over awkward values, with pushdown and without. */
final class RandomFilters {
  static final String SCHEMA =
      "id long, k long, day date, n long, d double, m decimal(9,2), s string, yes boolean, at timestamp";

  /** As JSON has them. A constant is one of them too, so that filters meet every edge. */
  private static final Map<String, List<String>> VALUES =
      new TreeMap<>(
          Map.of(
              "k", List.of("1", "2", "10"),
              "day", List.of("2024-02-29", "2024-03-01"),
              "n", List.of("-9223372036854775807", "-1", "0", "7", "9007199254740993"),
              "d", List.of("-0.0", "0.0", "0.1", "-2.5", "1.0E300", "NaN"),
              "m", List.of("-0.01", "0.10", "0.30", "9999999.99"),
              "s",
                  List.of(
                      "a", "A", "a ", "B", "b", "10", "9", "it's", "back\\", "é", "\uFF5E", "😀"),
              "yes", List.of("true", "false"),
              "at",
                  List.of(
                      "2024-03-01T00:00:00Z",
                      "2024-03-01T23:59:59.999500Z",
                      "1969-12-31T23:59:59Z")));

  private static final int PIPELINES = 24;

  private final Fixture fixture;
  private final Random random = new Random(Long.getLong("seed", 16));

  RandomFilters(Fixture fixture) {
    this.fixture = fixture;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** An input of random rows. */
  String rows(int firstId, int count, boolean withNaN) {
    StringBuilder lines = new StringBuilder();
    for (int id = firstId; id < firstId + count; id++) {
      lines.append("{\"id\":").append(id);
      VALUES.forEach(
          (column, values) -> {
            String value = any(values);
            if (random.nextInt(6) > 0 && (withNaN || !value.equals("NaN"))) {
              lines.append(",\"" + column + "\":\"" + value.replace("\\", "\\\\") + "\"");
            }
          });
      lines.append("}\n");
    }
    fixture.write("rows" + firstId + ".json", lines.toString());
    return Fixture.at("json", "rows" + firstId + ".json", "schema: '" + SCHEMA + "'");
  }

  private String condition(int depth) {
    if (depth > 0 && random.nextBoolean()) {
      return any(List.of("", "", "NOT "))
          + "("
          + condition(depth - 1)
          + any(List.of(" AND ", " OR "))
          + condition(depth - 1)
          + ")";
    }
    String column = any(List.copyOf(VALUES.keySet()));
    return switch (random.nextInt(9)) {
      case 0 -> column + any(List.of(" IS NULL", " IS NOT NULL"));
      case 1 ->
          column
              + any(List.of(" IN (", " NOT IN ("))
              + constant(column)
              + ", "
              + constant(column)
              + ")";
      case 2 -> constant(column) + any(List.of(" < ", " >= ")) + column;
      case 3 -> "id % 3 = 1";
      default ->
          column + any(List.of(" = ", " <> ", " < ", " <= ", " > ", " >= ")) + constant(column);
    };
  }

  private String constant(String column) {
    String value = any(VALUES.get(column));
    return List.of("day", "s", "at").contains(column) || value.matches(".*[NE].*")
        ? "'" + value.replace("\\", "\\\\").replace("'", "''") + "'"
        : value;
  }

  private String where(String name, String from) {
    return "{name: %s, where: {from: %s, filter: \"%s\"}}"
        .formatted(name, from, condition(2).replace("\\", "\\\\"));
  }

  /** Steps from the input {@code i#} to {@code r#}. */
  private List<String> steps(int kind) {
    return switch (kind % 8) {
      case 0 -> List.of(where("a#", "i#"), "{name: r#, limit: {from: a#, count: 3}}");
      case 1 -> List.of("{name: a#, limit: {from: i#, count: 20}}", where("r#", "a#"));
      case 2 ->
          List.of(where("a#", "i#"), where("b#", "i#"), "{name: r#, union: {sources: [a#, b#]}}");
      case 3 ->
          List.of("{name: a#, sample: {from: i#, fraction: 0.5, seed: 1}}", where("r#", "a#"));
      case 4 ->
          List.of(
              "{name: a#, window: {from: i#, partitionBy: [k], orderBy: [id], functions: [{expression: 'row_number()', alias: place}]}}",
              where("b#", "a#"),
              "{name: r#, orderBy: {from: b#, columns: [id]}}");
      case 5 -> List.of(where("a#", "i#"), "{name: r#, select: {from: a#, columns: [id]}}");
      default -> List.of(where("r#", "i#"));
    };
  }

  /** The rest of a split is rewritten, and the filter that it is compared with is not. */
  void splitAlike(String input) throws IOException {
    StringBuilder steps = new StringBuilder("transformation:\n");
    StringBuilder outputs = new StringBuilder("output:\n");
    for (int i = 0; i < PIPELINES; i++) {
      steps.append(
          """
            - {name: s#, split: {from: t, condition: "%1$s", pass: p#, fail: f#}}
            - {name: w#, where: {from: t, filter: "NOT coalesce(%1$s, false)"}}
          """
              .replace("#", "" + i)
              .formatted(condition(2).replace("\\", "\\\\")));
      for (String name : List.of("f" + i, "w" + i)) {
        outputs.append("  - {name: " + name + ", format: json, path: " + name + ".json}\n");
      }
    }
    fixture.job("input: [{name: t, " + input + "}]\n" + steps + outputs).build().run();
    for (int i = 0; i < PIPELINES; i++) {
      assertThat(Files.readString(fixture.folder.resolve("f" + i + ".json")))
          .as("split " + i + " of " + steps)
          .isEqualTo(Files.readString(fixture.folder.resolve("w" + i + ".json")));
    }
  }

  void agreeOn(String input) throws IOException {
    StringBuilder inputs = new StringBuilder("input:\n");
    StringBuilder steps = new StringBuilder("transformation:\n");
    StringBuilder outputs = new StringBuilder("output:\n");
    List<String> each = new ArrayList<>();
    for (int i = 0; i < PIPELINES; i++) {
      each.add(("  - " + String.join("\n  - ", steps(i)) + "\n").replace("#", "" + i));
      inputs.append("  - {name: i" + i + ", " + input + "}\n");
      steps.append(each.get(i));
      outputs.append(
          "  - {name: r" + i + ", format: json, path: PUSHDOWN/" + i + ".json, mode: overwrite}\n");
    }
    for (String pushdown : List.of("on", "off")) {
      Map<String, String> environment = new HashMap<>(System.getenv());
      environment.put("TECKEL_PUSHDOWN", pushdown);
      fixture
          .job("" + inputs + steps + outputs.toString().replace("PUSHDOWN", pushdown))
          .environment(environment)
          .build()
          .run();
    }
    int withRows = 0;
    for (int i = 0; i < PIPELINES; i++) {
      String expected = Files.readString(fixture.folder.resolve("off/" + i + ".json"));
      assertThat(Files.readString(fixture.folder.resolve("on/" + i + ".json")))
          .as(each.get(i))
          .isEqualTo(expected);
      withRows += expected.isEmpty() ? 0 : 1;
    }
    assertThat(withRows).isGreaterThan(PIPELINES / 2);
  }
}
