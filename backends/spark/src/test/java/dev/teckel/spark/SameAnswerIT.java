package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text on which Spark by itself would answer otherwise than DuckDB. */
class SameAnswerIT {
  @TempDir Path folder;

  private String run(String row, String step, Map<String, String> variables) throws IOException {
    Runs runs = new Runs(folder, Runs.SHARED_SERVER);
    runs.write("t.json", row + "\n");
    runs.job(
            "input: [{name: t, format: json, path: t.json}]\ntransformation:\n  - name: s\n    "
                + step
                + "\noutput: [{name: s, format: json, path: out.json}]\n")
        .variables(variables)
        .build()
        .run();
    return runs.read("out.json").strip();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\' OR 1=1 --", "C:\\new\\", "O'Brien"})
  void aVariableStaysInItsLiteral(String value) throws IOException {
    assertThat(
            run(
                "{\"a\":1}",
                "sql: {dialect: native, views: [t], query: \"SELECT '${V}' AS v FROM t; -- it's all\"}",
                Map.of("V", value)))
        .isEqualTo("{\"v\":\"" + value.replace("\\", "\\\\") + "\"}");
  }

  @Test
  void aVariableStaysInItsLiteralAfterNestedComments() throws IOException {
    assertThat(
            run(
                "{\"a\":1}",
                "sql: {dialect: native, views: [t], query: \"SELECT /* /* /* */ */ ' */ '${V}' AS v FROM t\"}",
                Map.of("V", "a\\' --")))
        .isEqualTo("{\"v\":\"a\\\\' --\"}");
  }

  @Test
  void aFieldMayHaveANameThatSparkUses() throws IOException {
    String row = "{\"_corrupt_record\":\"x\",\"_metadata\":1}";
    assertThat(run(row, "limit: {from: t, count: 1}", Map.of())).isEqualTo(row);
  }

  @Test
  void wordsAndSpacesAreThoseOfAscii() throws IOException {
    assertThat(
            run(
                "{\"a\":\"caf\\u00e9\\u000b\"}",
                "select: {from: t, columns: ['a RLIKE ''caf\\b'' as b', 'a RLIKE ''\\s'' as s']}",
                Map.of()))
        .isEqualTo("{\"b\":true,\"s\":false}");
  }

  @Test
  void anEmptyPatternSplitsIntoCharacters() throws IOException {
    assertThat(
            run("{\"a\":\"xy\"}", "select: {from: t, columns: [\"split(a, '') as p\"]}", Map.of()))
        .isEqualTo("{\"p\":[\"x\",\"y\"]}");
  }

  @Test
  void aLongValueIsParsed() throws IOException {
    assertThat(
            run(
                "{\"a\":\"\\\"" + "x".repeat(200_000) + "\\\"\"}",
                "select: {from: t, columns: ['length(to_json(parse_json(a))) as n']}",
                Map.of()))
        .isEqualTo("{\"n\":200002}");
  }

  /** Runs steps from {@code t} to {@code s} on both engines. */
  private void assertAsOnDuckDb(String rows, String steps) throws IOException {
    Runs runs = new Runs(folder, Runs.SHARED_SERVER);
    runs.write("t.json", rows);
    runs.assertAsOnDuckDb(pipeline(steps));
  }

  private static String pipeline(String steps) {
    return "input: [{name: t, format: json, path: t.json}]\ntransformation:\n"
        + steps
        + "output: [{name: s, format: json, path: out.json}]\n";
  }

  private static String select(String... expressions) {
    return IntStream.range(0, expressions.length)
        .mapToObj(i -> "'" + expressions[i].replace("'", "''") + " as c" + i + "'")
        .collect(Collectors.joining(", ", "  - {name: s, select: {from: t, columns: [", "]}}\n"));
  }

  @Test
  void aNullInsideAnArrayOrStructIsAboveEveryValue() throws IOException {
    assertAsOnDuckDb(
        """
        {"id":1,"a":[1,null],"r":{"x{0}":null,"y":[1]}}
        {"id":2,"a":[1,2],"r":{"x{0}":1,"y":[null]}}
        {"id":3,"a":null,"r":{"x{0}":1,"y":[5]}}
        {"id":4,"a":[1],"r":null}
        {"id":5,"a":[null],"r":{"x{0}":1,"y":null}}
        """,
        select(
                    "id",
                    "a",
                    "a < array(id, 3)",
                    "r >= lag(r) OVER (ORDER BY id)",
                    "greatest(a, array(id, 3))",
                    "least(a, array(id, 3))",
                    "sort_array(array(a, array(id, 3), array(id - id + 1, 1)))",
                    "rank() OVER (ORDER BY r DESC)",
                    "min(r) OVER ()",
                    "max(a) OVER ()",
                    "min_by(id, r) OVER ()",
                    "max_by(id, a) OVER ()")
                .replace("name: s", "name: u")
            + "  - {name: s, orderBy: {from: u, columns: [c1]}}\n");
  }

  @Test
  void computedPatternsMatchAsConstantsDo() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (String text : List.of("", "axb", "xax", "a(b, c\\n", "caf\\u00e9\\u000b \\ud83d\\ude00")) {
      for (String pattern :
          List.of(
              "",
              "x*",
              "\\b",
              "\\s",
              "[^\\s$]+$",
              "(?P<n>a)|(x?)",
              "\\Q(b",
              "\\v",
              "(?m)^",
              "\\p{L}+")) {
        rows.append("{\"a\":\"" + text + "\",\"p\":\"" + pattern.replace("\\", "\\\\") + "\"}\n");
      }
    }
    assertAsOnDuckDb(
        rows.toString(),
        select(
            "a RLIKE p",
            "split(a, p)",
            "regexp_replace(a, p, '<$0>')",
            "split(a, '(x*)')",
            "split(a, '\\b', 3)",
            "regexp_replace(a, 'x*', '-')"));
  }

  @Test
  void aPatternMayBeComputedInAJoinsCondition() throws IOException {
    assertAsOnDuckDb(
        "{\"a\":\"xy\",\"p\":\"^z\"}\n{\"a\":\"z\",\"p\":\"y$|z\"}\n",
        """
          - {name: u, select: {from: t, columns: [p as q]}}
          - {name: j, join: {left: t, right: [{name: u, type: left, on: ["t.a RLIKE u.q"]}]}}
          - {name: s, orderBy: {from: j, columns: [a, q]}}
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a(", "a(?=b)", "[[:alpha:]]"})
  void aComputedPatternThatIsNotCommonFailsItsStep(String pattern) throws IOException {
    Runs runs = new Runs(folder, Runs.SHARED_SERVER);
    runs.write("t.json", "{\"p\":\"a\"}\n{\"p\":\"" + pattern + "\"}\n");
    Diagnostic error = runs.failure(pipeline(select("'ab' RLIKE p")));
    assertThat(error.code()).contains(ErrorCode.TYPE);
    assertThat(error.message()).contains("`s`", pattern);
  }

  @Test
  void theSchemaOfMixedJsonIsTheSame() throws IOException {
    assertAsOnDuckDb(
        """
        {"j":"[1, 1.0, 99999999999999999999]"}
        {"j":"[1.0, \\"a.5\\", null]"}
        {"j":"[{\\"OBJECT<\\": [2.50, true]}, {\\"a VOID,\\": null}]"}
        """,
        select("schema_of_json(j)", "schema_of_variant(parse_json(j))"));
  }
}
