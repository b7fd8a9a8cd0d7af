package dev.teckel.spark;

import static dev.teckel.spark.Lake.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A folder that Spark commits holds what DuckDB's would, or the run stops. */
class UriFoldersIT {
  private static final String ONE = "format: csv, path: one.csv";

  private Runs runs;

  @BeforeEach
  void writeInput(@TempDir Path folder) throws IOException {
    runs = new Runs(folder, Runs.SHARED_SERVER);
    runs.write("one.csv", "1\n");
  }

  private String appending(String columns, String format, String options) {
    return pipeline(
        ONE,
        "SELECT " + columns + " FROM t",
        "mode: append, format: " + format + ", " + runs.mounted("spark", options));
  }

  private void appendOnBoth(String columns, String format, String options) {
    String yaml = appending(columns, format, options);
    runs.run(yaml);
    runs.onDuckDb(
            yaml.replace(
                runs.mounted("spark", options), "path: duckdb, options: {" + options + "}"))
        .build()
        .run();
  }

  private String rows(String format, String path, String options) throws IOException {
    String input = "format: %s, path: %s, options: {%s}".formatted(format, path, options);
    runs.onDuckDb(
            pipeline(input, "SELECT * FROM t", "format: json, path: out.json, mode: overwrite"))
        .build()
        .run();
    return runs.read("out.json");
  }

  @ParameterizedTest
  @CsvSource({"csv, header: true", "json, ''", "parquet, ''", "avro, compression: zstd"})
  void appendedRowsFitTheOlderOnesAndComeAfterThem(String format, String options)
      throws IOException {
    appendOnBoth("bigint(0) AS n, 'a' AS s", format, options);
    for (int night = 1; night < 3; night++) {
      appendOnBoth("'b' AS S, " + night + " AS n", format, options);
    }
    assertThat(rows(format, "spark", options))
        .hasLineCount(3)
        .isEqualTo(rows(format, "duckdb", options));
  }

  @Test
  void aPartitionIsNamedAsItsColumnIs() throws IOException {
    appendOnBoth("1 AS n, 'a' AS Key", "json", "partitionBy: kEY");
    appendOnBoth("2 AS n, 'a' AS Key", "json", "partitionBy: kEY");
    assertThat(rows("json", "spark", "")).hasLineCount(2).isEqualTo(rows("json", "duckdb", ""));
  }

  @Test
  void aPartitionThatSparkSpellsOtherwiseIsNotLeftBesideItsReplacement() throws IOException {
    String dynamic = "partitionBy: k, partitionOverwriteMode: dynamic";
    runs.onDuckDb(
            pipeline(
                ONE,
                "SELECT 1 AS n, explode(array('a b', 'a/b')) AS k FROM t",
                "format: json, path: spark, options: {partitionBy: k}"))
        .build()
        .run();
    UnaryOperator<String> replacing =
        k -> appending("2 AS n, '" + k + "' AS k", "json", dynamic).replace("append", "overwrite");
    assertThat(runs.failure(replacing.apply("a b")).message()).contains("`k=a%20b`");
    runs.run(replacing.apply("a/b"));
    assertThat(rows("json", "spark", "").lines())
        .containsExactly("{\"n\":1,\"k\":\"a b\"}", "{\"n\":2,\"k\":\"a/b\"}");
  }

  @Test
  void anAppendGivesOrcsTimesNoZone() {
    String wall = "array(cast('2020-01-01 10:00:00' AS timestamp_ntz)) AS v";
    runs.onDuckDb(pipeline(ONE, "SELECT " + wall + " FROM t", "format: orc, path: spark"))
        .build()
        .run();
    assertThat(runs.failure(appending(wall, "orc", "")).message()).contains("`v`", "a zone");
  }

  @Test
  void anAppendThatDoesNotFitStops() throws IOException {
    String partitioned = "partitionBy: k, mergeSchema: true";
    runs.run(appending("1 AS n, 1 AS k", "parquet", partitioned));
    assertThat(runs.failure(appending("'x' AS n, 2 AS k", "parquet", partitioned)).message())
        .contains("has `n` as string", "has it as integer");
    assertThat(runs.failure(appending("1 AS n, 2 AS k", "parquet", "")).message())
        .endsWith("is partitioned by `k`");
    assertThat(runs.failure(appending("1 AS n, 2 AS k", "json", partitioned)).message())
        .endsWith("holds parquet files");
    assertThat(runs.failure(appending("1 AS n, 2 AS m, 2 AS k", "parquet", partitioned)).render())
        .contains("would add the column `m`", "bySpark: true");
    assertThat(rows("parquet", "spark", "")).hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "orc | map(1, array(struct(DATE '1582-10-10' AS d))) | would move",
        "orc | TIMESTAMP '1969-12-31 23:59:59.5' | would move",
        "orc | TIMESTAMP '1850-01-01 00:00:00' | would move",
        "orc | cast('10:00:00' AS time) | cannot write to orc",
        "avro | map(1, 2) | cannot write to avro"
      })
  void whatSparkWouldWriteOtherwiseStopsTheRun(String format, String value, String why) {
    assertThat(runs.failure(appending(value + " AS v", format, "")).render())
        .contains("`v`", why, "`bySpark: true`");
  }

  @Test
  void aDeltaTableTakesNoPlainFiles() {
    runs.onDuckDb(pipeline(ONE, "SELECT 1 AS n FROM t", "format: delta, path: spark"))
        .build()
        .run();
    assertThat(runs.failure(appending("1 AS n", "parquet", "")).message())
        .endsWith("which belongs to a Delta table");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "format: jdbc, path: 'jdbc:derby:memory:t', options: {dbtable: t}",
        "format: delta, path: 'viewfs://t/d'"
      })
  void sparksOwnRulesMustBeAskedFor(String place) {
    for (String yaml :
        new String[] {
          pipeline(ONE, "SELECT * FROM t", place),
          pipeline(place, "SELECT * FROM t", "format: csv, path: out.csv")
        }) {
      Diagnostic refusal = runs.failure(yaml);
      assertThat(refusal.render())
          .contains("E-X-UNSUPPORTED", "would go by Spark's own rules", "`bySpark: true`");
    }
  }
}
