package dev.teckel.internal.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Call;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateTest {
  private static final String COPY = "{name: s, select: {from: t, columns: [id, city]}}";

  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = Project.in(folder);
  }

  @Test
  void reportsTheMistakesOfEveryBranchAndCheck() {
    project
        .withSteps(
            "{name: a, where: {from: t, filter: amont > 1}}",
            "{name: b, select: {from: t, columns: [\"array(id) + 1\"]}}",
            "{name: s, union: {sources: [a, b]}}")
        .with(
            "q.yaml",
            """
            quality: [{suite: q, target: t, checks: [{type: completeness, column: town}]}]
            output: [{name: t, format: parquet, path: parts, options: {partitionBy: cty}}]
            """);
    Call call = project.call("validate", "p.yaml", "q.yaml");
    assertThat(call.status()).isEqualTo(2);
    assertThat(call.out()).isEmpty();
    assertThat(call.err())
        .contains(
            "did you mean `amount`?",
            "[E-EXPR-001]: asset `b`",
            "`town`",
            "partitioned by `cty`",
            "note: skipped `s`: asset `a` has an error");
    assertThat(project.call("validate", "p.yaml", "q.yaml", "--inputs", "none"))
        .isEqualTo(new Call(0, "p.yaml + q.yaml: valid\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
"""
format: delta, path: d, mode: append, options: {upsertKeys: id, bySpark: true} | Spark would only append
format: jdbc, path: 'jdbc:sqlite:d', mode: overwrite, options: {dbtable: t, replaceWhere: id = 1, bySpark: true} | Spark would pass over
format: csv, path: '-'                                                                   | this process's streams
format: excel, path: t.xlsx                                                              | is a workbook
format: csv, path: 'hdfs://b/t.csv'                                                        | is one file
format: parquet, path: 'hdfs://b/t', mode: overwrite, options: {refresh: incremental} | keeps no state
format: parquet, path: 's3://b/t', options: {region: eu-west-1, bySpark: true} | Spark does not know
""")
  void refusesWhatSparkWouldWithoutAServer(String output, String reason) {
    project.with("p.yaml", Project.HEAD + "output: [{name: t, " + output + "}]");

    Call call = project.call("validate", "p.yaml", "--backend", "spark", "--inputs", "none");

    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains("E-X-UNSUPPORTED", reason);
  }

  @Test
  void runsNoHookAndWritesNothing() {
    project
        .withSteps(COPY)
        .with("t.csv", "id,city\n1,a\n2,b,c\n")
        .with(
            "more.yaml",
            """
        hooks: {preExecution: [{name: h, command: touch ran}]}
        input: [{name: t, format: csv, path: t.csv, options: {header: true, mode: DROPMALFORMED, badRecordsPath: bad.jsonl}}]
        """);
    Call call = project.call("validate", "p.yaml", "more.yaml", "--warnings-as-errors");
    assertThat(call.status()).as(call.err()).isZero();
    assertThat(call.err()).startsWith("note: input `t`");
    assertThat(project.files()).containsExactly("more.yaml", "p.yaml", "t.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {name: t, format: csv, path: later.csv}                  | it does not exist
      {name: t, format: json, path: t.csv}                     | cannot read line 1
      {name: t, format: csv, path: "gs://bucket/t.csv"}        | `--inputs all` would open it
      {name: t, format: csv, path: later, options: {schema: id long}} | it does not exist
      """)
  void anInputThatCannotBeOpenedIsSkipped(String input, String reason) {
    project.with(
        "p.yaml",
        "version: \"3.0\"\ninput: ["
            + input
            + "]\ntransformation: ["
            + COPY
            + "]\noutput: [{name: s, format: json, path: out.json}]");
    Call call = project.call("validate", "p.yaml", "--warnings-as-errors");
    assertThat(call.status()).isZero();
    assertThat(call.err()).startsWith("note: skipped `t`, `s`: ").contains(reason);
  }

  @Test
  void aDeclaredSchemaStandsInForAMissingFileButNotForItsRows() {
    project.with(
        "p.yaml",
        """
        version: "3.0"
        input: [{name: t, format: csv, path: later.csv, options: {schema: "id long, city string"}}]
        transformation:
          - {name: wide, pivot: {from: t, groupBy: [id], pivotColumn: city, agg: [count(*)]}}
          - {name: oslo, select: {from: wide, columns: [Oslo]}}
          - {name: s, select: {from: t, columns: ["${COLUMN}"]}}
        output: [{name: s, format: json, path: s.json}, {name: oslo, format: json, path: oslo.json}]
        """);
    Call call = project.call("validate", "p.yaml", "--var", "COLUMN=city");
    assertThat(call.status()).isZero();
    assertThat(call.err())
        .contains("skipped `wide`, `oslo`: the columns of `wide` depend on the rows of `t`");
    assertThat(project.call("validate", "p.yaml", "--var", "COLUMN=town").status()).isEqualTo(2);
  }

  @Test
  void aPipelineForAnotherBackendNeedsNoServer() {
    project
        .withSteps(
            COPY,
            "{name: q, sql: {dialect: native, views: [s], query: 'SELECT stack(1, id) FROM s'}}")
        .with("spark.yaml", "config: {backend: spark}");
    assertThat(project.call("validate", "p.yaml", "spark.yaml"))
        .isEqualTo(
            new Call(
                0,
                "p.yaml + spark.yaml: valid\n",
                "note: skipped `q`: the query of `q` is for another engine, and `--backend spark` would check it\n"));
    assertThat(project.call("validate", "p.yaml", "--backend", "absent").status()).isZero();
  }

  @Test
  void aMistakeThatNoRunMeetsIsAWarning() {
    project.withSteps(COPY, "{name: spare, select: {from: t, columns: [town]}}");
    Call call = project.call("validate", "p.yaml");
    assertThat(call.status()).isZero();
    assertThat(call.err()).startsWith("warning").contains("`town`", "a run leaves it out");
    assertThat(project.call("validate", "p.yaml", "--warnings-as-errors").status()).isEqualTo(2);
  }

  @Test
  void jsonPlacesEachErrorAndLeavesStandardErrorEmpty() {
    project.withSteps("{name: s, select: {from: t, columns: [cty]}}");
    Call call = project.call("validate", "p.yaml", "--format", "json");
    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).isEmpty();
    assertThat(call.out().replaceAll("\\s+", " "))
        .contains(
            "\"valid\": false", "\"level\": \"error\", \"code\": \"E-COL-001\"",
            "\"location\": { \"file\": \"p.yaml\", \"line\": 5, \"column\": 43, \"length\": 3 }",
                "\"checked\": [ \"t\" ]");
    assertThat(
            project.with("p.yaml", "input: [").call("validate", "p.yaml", "--format", "json").out())
        .contains("E-X-SYNTAX");
  }

  @Test
  void aSecretIsMaskedInWhatIsSkipped() {
    project
        .withSteps(COPY)
        .with("secret/key", "hunter2hunter2")
        .with(
            "more.yaml",
            """
        secrets: {keys: {key: {key: key}}}
        input: [{name: t, format: csv, path: "{{secrets.key}}.csv"}]
        """);
    assertThat(
            project
                .call(
                    "validate",
                    "p.yaml",
                    "more.yaml",
                    "--secrets-dir",
                    "secret",
                    "--format",
                    "json")
                .out())
        .contains("***.csv")
        .doesNotContain("hunter2");
  }
}
