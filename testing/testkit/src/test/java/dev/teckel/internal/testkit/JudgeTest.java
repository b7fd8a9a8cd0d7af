package dev.teckel.internal.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.backend.BackendProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A suite is worth only as much as its power to fail. */
class JudgeTest {
  private static final String CASE =
      """
      files: {t.json: "{\\"a\\": 1}\\n{\\"a\\": 2}\\n"}
      pipeline: |
        version: "3.0"
        input: [{name: t, format: json, path: t.json}]
        output: [{name: t, format: json, path: out.json}, {name: t, format: json, path: t.json, mode: append}]
      """;

  private final Judge judge =
      new Judge(
          new Product(
              ServiceLoader.load(BackendProvider.class).findFirst().orElseThrow(), List.of()));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      expect: {out.json: {columns: [b], rows: [[1], [2]]}}                | out.json: columns [a], expected [b]
      expect: {out.json: {columns: [a], rows: [[1]]}}                     | out.json: 2 rows, expected 1
      expect: {out.json: {columns: [a], rows: [[1], [1]]}}                | out.json: expected row [1], found [[2]]
      expect: {out.json: {columns: [a], rows: [[2], [1]], ordered: true}} | out.json: expected row [2], found [[1]]
      text: {out.json: x}                                                 | out.json holds
      error: E-COL-001                                                    | expected E-COL-001, got status 0
      status: 2                                                           | status 0, expected 2
      says: [goodbye]                                                     | `goodbye` is not in
      never_says: [wrote]                                                 | `wrote` was printed
      present: [other]                                                    | other was not written
      absent: [out.json]                                                  | out.json must not exist
      unchanged: [t.json]                                                 | t.json was changed
      """)
  void findsEachKindOfMismatch(String expectation, String verdict) {
    assertThat(judge.verdict(CaseFiles.parse("case", CASE + expectation)).orElseThrow())
        .startsWith(verdict);
  }

  @Test
  void blamesOnlyTheExpressionThatIsWrong() {
    Data file =
        CaseFiles.parse(
            "file",
            """
        table: {columns: {i: integer}, rows: [["7"]]}
        expressions: [{expr: i, value: 7}, {expr: i + 1, value: 9}, {expr: i + 2, type: integer, value: 9}]
        """);
    assertThat(Batches.of(Map.of("file", file), name -> true, judge).get(0).verdicts().get())
        .extracting(Optional::isPresent)
        .containsExactly(false, true, false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      5                        | 5.0                             | true
      9007199254740993         | 9007199254740992                | false
      0.3                      | 0.30000000000000004             | true
      0.3                      | 0.300001                        | false
      1                        | true                            | false
      "1"                      | 1                               | false
      "<any>"                  | null                            | false
      "2025-01-01T01:00:00Z"   | "2025-01-01T02:00:00.000+01:00" | true
      "2025-01-01T01:00:00Z"   | "2025-01-01T01:00:00"           | false
      {"a": [1], "b": null}    | {"b": null, "a": [1]}           | true
      {"a": 1}                 | {"a": 1, "b": null}             | false
      """)
  void comparesValues(String wanted, String found, boolean same) {
    assertThat(Tables.same(Data.read(wanted), Data.read(found))).isEqualTo(same);
  }
}
