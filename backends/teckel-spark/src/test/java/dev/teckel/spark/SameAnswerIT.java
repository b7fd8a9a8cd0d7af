package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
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
                "sql: {views: [t], query: \"SELECT '${V}' AS v FROM t; -- it's all\"}",
                Map.of("V", value)))
        .isEqualTo("{\"v\":\"" + value.replace("\\", "\\\\") + "\"}");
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
}
