package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Steps that have a quicker lowering, each against a spelling that takes the general one. Rows are
 * seeded.
 */
class QuickLoweringsTest extends JobFixture {
  private final Random random = new Random(17);

  @Test
  void aMergeOnPlainKeys() throws IOException {
    write(
        "t.csv",
        table("k,v", 200, i -> orNull(random.nextInt(60)) + "," + orNull(random.nextInt(9))));
    write("u.csv", table("k,v", 60, i -> orNull(30 + i) + "," + orNull(random.nextInt(9))));
    String merge =
        """
        {name: r, merge: {target: t, source: u, on: ["%s = u.k"],
          whenMatched: [{action: delete, condition: "u.v < 2"}, {action: update, condition: "t.v / u.v > 1", star: true}],
          whenNotMatched: [{action: insert, condition: "u.v > 3", star: true}],
          whenNotMatchedBySource: [{action: delete, condition: "v = 1"}, {action: update, set: {v: "v + 100"}}]}}
        """;

    assertThat(lines(merge.formatted("t.k")))
        .hasSizeGreaterThan(150)
        .containsExactlyInAnyOrderElementsOf(lines(merge.formatted("greatest(t.k, t.k)")));
  }

  @Test
  void aPivotOfManyValues() throws IOException {
    write(
        "t.csv",
        table(
            "g,p,v",
            3000,
            i -> orNull(random.nextInt(9)) + "," + orNull(random.nextInt(320)) + "," + orNull(i)));
    List<String> values =
        IntStream.range(0, 300).mapToObj(i -> i == 77 ? "null" : i == 78 ? "01" : "" + i).toList();
    String pivot =
        "{name: r, pivot: {from: t, groupBy: [g], pivotColumn: p, values: [\"%s\"], agg: [max(v) as m, count(v) as n]}}"
            .formatted(String.join("\", \"", values));
    String sums =
        values.stream()
            .map(value -> value.equals("null") ? "p IS NULL" : "p = " + Integer.parseInt(value))
            .map(
                test ->
                    "max(v) FILTER (WHERE %1$s) as m%2$s, count(v) FILTER (WHERE %1$s) as n%2$s"
                        .formatted(test, random.nextInt(Integer.MAX_VALUE)))
            .collect(Collectors.joining(", "));

    assertThat(lines(pivot))
        .hasSize(10)
        .containsExactlyInAnyOrderElementsOf(
            lines("{name: r, group: {from: t, by: [g], agg: [" + sums + "]}}"));
  }

  @Test
  void aSplitAtPlainText() throws IOException {
    write("t.csv", table("id,s", 300, i -> i + ",\"" + text("a|.é", random.nextInt(7)) + "\""));
    String select =
        "{name: r, select: {from: t, columns: ['split(s, ''%1$s'') as p', 'split(s, ''%1$s'', 2) as q']}}";
    for (String pattern : List.of("a", "\\|", "\\.é", "aa")) {
      assertThat(lines(select.formatted(pattern)))
          .hasSize(300)
          .isEqualTo(lines(select.formatted("(?:" + pattern + ")")));
    }
  }

  private String text(String letters, int length) {
    return random
        .ints(length, 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  private String orNull(int value) {
    return random.nextInt(12) == 0 ? "" : Integer.toString(value);
  }

  private static String table(String header, int rows, IntFunction<String> row) {
    return IntStream.range(0, rows)
        .mapToObj(row)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  /** The rows of the step {@code r}, without their header. */
  private List<String> lines(String step) throws IOException {
    String second =
        step.contains("source: u")
            ? "  - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}\n"
            : "";
    run(
        INPUT
            + second
            + "transformation: ["
            + step.replace('\n', ' ')
            + "]\noutput: [{name: r, format: csv, path: out.csv, mode: overwrite, options: {header: true}}]\n");
    return read("out.csv").lines().skip(1).toList();
  }
}
