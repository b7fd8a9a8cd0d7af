package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shapes that overflow a stack or take exponential time if anything treats the plan naively. */
class LargePipelinesTest {
  @TempDir Path folder;

  private List<String> run(String csv, Stream<String> steps, String last) throws IOException {
    Files.writeString(folder.resolve("t.csv"), csv);
    String yaml =
"""
version: "3.0"
input:
  - {name: a0, format: csv, path: "${DIR}/t.csv", options: {header: true, inferSchema: true}}
output:
  - {name: LAST, format: csv, path: "${DIR}/out.csv"}
transformation:
"""
                .replace("LAST", last)
            + steps.map(step -> "  - " + step + "\n").collect(Collectors.joining());
    Teckel.etl(yaml, Map.of("DIR", folder.toString()));
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  private static Stream<String> repeated(int count, String... steps) {
    return IntStream.range(0, count)
        .boxed()
        .flatMap(
            i ->
                Stream.of(steps)
                    .map(
                        step ->
                            step.replace("#", Integer.toString(i))
                                .replace("@", Integer.toString(i + 1))));
  }

  @Test
  void aChainOfTwoThousandSteps() throws IOException {
    Stream<String> steps =
        repeated(
            1000,
            "{name: b#, addColumns: {from: a#, columns: [{name: n, expression: n + 1}]}}",
            "{name: a@, where: {from: b#, filter: n > 0}}");
    assertThat(run("n\n5\n-1\n0\n", steps, "a1000")).containsExactly("1005", "1000");
  }

  @Test
  void fortyDiamondsOfUnions() throws IOException {
    Stream<String> steps =
        repeated(
            40,
            "{name: s#, split: {from: a#, condition: n > 1, pass: p#, fail: f#}}",
            "{name: a@, union: {sources: [p#, f#]}}");
    assertThat(run("n\n1\n2\n3\n", steps, "a40")).containsExactly("2", "3", "1");
  }

  @Test
  void fortyDiamondsOfJoins() throws IOException {
    Stream<String> steps =
        repeated(
            40,
            "{name: l#, select: {from: a#, columns: [k, n + 1 as x]}}",
            "{name: r#, where: {from: a#, filter: k > 0}}",
            "{name: j#, join: {left: l#, right: [{name: r#, type: inner, on: [l#.k = r#.k]}]}}",
            "{name: a@, select: {from: j#, columns: [l#.k, x as n]}}");
    assertThat(run("k,n\n1,0\n0,0\n", steps, "a40")).containsExactly("1,40");
  }

  @Test
  void fiveThousandColumns() throws IOException {
    List<String> names = IntStream.range(0, 5000).mapToObj(i -> "c" + i).toList();
    String csv =
        String.join(",", names) + "\n" + ",1".repeat(4999) + "\n" + "2" + ",".repeat(4999) + "\n";
    Stream<String> steps =
        Stream.of(
            "{name: a1, fillNa: {from: a0, value: 7}}",
            "{name: a2, dropNa: {from: a1}}",
            "{name: a3, select: {from: a2, columns: [" + String.join(", ", names) + "]}}");
    assertThat(run(csv, steps, "a3"))
        .containsExactly("7" + ",1".repeat(4999), "2" + ",7".repeat(4999));
  }

  @Test
  void aUnionOfFiveHundredSources() throws IOException {
    String sources =
        IntStream.range(0, 500).mapToObj(i -> "p" + i).collect(Collectors.joining(", "));
    Stream<String> steps =
        Stream.concat(
            repeated(500, "{name: p#, select: {from: a0, columns: ['# as n']}}"),
            Stream.of("{name: all, union: {sources: [" + sources + "]}}"));
    assertThat(run("n\n1\n", steps, "all"))
        .isEqualTo(IntStream.range(0, 500).mapToObj(Integer::toString).toList());
  }

  @Test
  void theDeepestExpressions() throws IOException {
    String sum = "n" + " + n".repeat(190);
    String nested = "n - (".repeat(90) + "n" + ")".repeat(90);
    String texts = "upper(trim(".repeat(45) + "s" + "))".repeat(45);
    assertThat(
            run(
                "n,s\n2, x\n",
                Stream.of(
                    "{name: a1, select: {from: a0, columns: ['"
                        + sum
                        + " as a', '"
                        + nested
                        + " as b', '"
                        + texts
                        + " as c']}}"),
                "a1"))
        .containsExactly("382,2,X");
  }
}
