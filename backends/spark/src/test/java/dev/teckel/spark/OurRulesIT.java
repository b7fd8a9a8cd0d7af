package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.connect.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark could read or write by itself, and does only if it is asked to. */
class OurRulesIT {
  private static final String TYPED = "header: true, inferSchema: true";
  private static final String SOURCE = "format: csv, path: t.csv, options: {" + TYPED + "}";
  private static final String ALL = "SELECT * FROM t";
  private static final String OUT = "format: json, path: out.json, mode: overwrite";

  @TempDir Path folder;
  private Runs runs;

  @BeforeEach
  void writeInput() throws IOException {
    runs = new Runs(folder, Runs.SHARED_SERVER);
    runs.write(
        "t.csv",
        "id,note,at,share\n1,\"a,\"\"b\",2024-01-02 03:04:05.5,1e-7\n2,\"\",1500-01-01 00:00:00,\n3,NA,,2.5\n");
  }

  private String onDuckDb(String input, String query) throws IOException {
    runs.onDuckDb(Lake.pipeline(input, query, OUT)).build().run();
    return runs.read("out.json");
  }

  private String onSpark(String input, String query) throws IOException {
    runs.run(Lake.pipeline(input, query, OUT));
    return runs.read("out.json");
  }

  @Test
  void textAtAUriIsCheckedAsAnyFile() throws IOException {
    Files.createDirectories(folder.resolve("in/m=01"));
    Files.createDirectories(folder.resolve("in/m=02/more"));
    runs.write("in/m=01/a %20[é].csv", "zip;price\n00501;2.5\n");
    runs.write("in/m=02/more/b.csv", "price;zip\n7.25;10001\n");
    runs.write("in/README.md", "none of the rows");
    for (String path : List.of("in", "in/**/*.csv")) {
      assertThat(onSpark("format: csv, " + runs.mounted(path, TYPED), ALL))
          .contains("\"00501\"", "7.25")
          .isEqualTo(onDuckDb("format: csv, path: '" + path + "', options: {" + TYPED + "}", ALL));
    }
    runs.write("sums.csv", "item,n\na,1\nb,2\nc,4\nTotal,7\n");
    assertThat(
            runs.failure(Lake.pipeline("format: csv, " + runs.mounted("sums.csv", TYPED), ALL, OUT))
                .message())
        .contains("/mount/sums.csv", "holds the sums of the rows above it");
  }

  @Test
  void aTableAtAUriIsNotReadAsFiles() throws IOException {
    runs.onDuckDb(Lake.pipeline(SOURCE, ALL, "format: delta, path: d")).build().run();
    assertThat(
            runs.failure(Lake.pipeline("format: parquet, " + runs.mounted("d", ""), ALL, OUT))
                .render())
        .contains("format: delta");
  }

  @Test
  void beyondTheLimitTheRunNamesBothWaysOn() throws IOException {
    runs.write("large.csv", "1,2\n".repeat(300_000));
    String counting =
        Lake.pipeline(
            "format: csv, " + runs.mounted("large.csv", ""), "SELECT count(*) AS n FROM t", OUT);
    assertThatThrownBy(
            runs.job(counting)
                    .backendOptions(Map.of("spark_connect_url", runs.url(), "spark_client_mb", "1"))
                    .build()
                ::run)
        .hasMessageContainingAll("E-X-UNSUPPORTED", "spark_client_mb", "bySpark");
    runs.run(counting);
    assertThat(runs.read("out.json")).isEqualTo("{\"n\":300000}\n");
  }

  /** Without that rule, the function for footers would run on an executor. */
  @Test
  void aServerThatSendsNoFootersSendsTheFiles() throws IOException {
    HiveFiles.write(folder.resolve("t.parquet"), Map.of(), 0, 0);
    try (SparkSession spark = SparkSession.builder().remote(runs.url()).create()) {
      spark
          .conf()
          .set(
              "spark.sql.optimizer.excludedRules",
              "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation");
      JobBuilder job =
          runs.onDuckDb(
                  Lake.pipeline("format: parquet, " + runs.mounted("t.parquet", ""), ALL, OUT))
              .backend(SparkProvider.on(spark));
      job.build().run();
      assertThat(runs.read("out.json"))
          .isEqualTo(onDuckDb("format: parquet, path: t.parquet", ALL));
      assertThatThrownBy(job.backendOptions(Map.of("spark_client_mb", "0")).build()::run)
          .hasMessageContainingAll("the server does not send their footers alone", "bySpark");
    }
  }

  @Test
  void aFolderAtAUriHoldsTheLinesOfAnyBackend() throws IOException {
    String options = "header: true, partitionBy: first";
    String query = "SELECT *, min(at) OVER () AS first FROM t ORDER BY id";
    for (String format : List.of("csv", "json", "parquet")) {
      String own = format.equals("csv") ? options : "partitionBy: first";
      runs.run(
          Lake.pipeline(
              SOURCE, query, "format: " + format + ", " + runs.mounted("s" + format, own)));
      runs.onDuckDb(
              Lake.pipeline(
                  SOURCE,
                  query,
                  "format: %s, path: d%s, options: {%s}".formatted(format, format, own)))
          .build()
          .run();
      String input =
          "format: "
              + format
              + ", path: %s"
              + format
              + (format.equals("csv") ? ", options: {header: true}" : "");
      assertThat(onDuckDb(input.formatted("s"), ALL + " ORDER BY id"))
          .isEqualTo(onDuckDb(input.formatted("d"), ALL + " ORDER BY id"));
    }
    assertThat(
            runs.failure(
                    Lake.pipeline(
                        SOURCE,
                        query.replace("*", "id"),
                        "format: csv, mode: append, " + runs.mounted("scsv", options)))
                .message())
        .endsWith("/mount/scsv`, which has other columns");
  }

  @ParameterizedTest
  @ValueSource(strings = {"partitionBy: note", "nullValue: NA"})
  void aValueThatSparkWouldMakeNullStopsTheRun(String option) throws IOException {
    assertThat(
            runs.failure(Lake.pipeline(SOURCE, ALL, "format: csv, " + runs.mounted("out", option)))
                .message())
        .endsWith("\" in its column `note`, which Spark's writer would make NULL");
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "avro"})
  void aSharedFileOfAnotherFormatIsOurs(String format) throws IOException {
    String file = "format: " + format + ", path: one." + format;
    runs.run(Lake.pipeline(SOURCE, ALL, file));
    assertThat(folder.resolve("one." + format)).isRegularFile();
    assertThat(onSpark(file, ALL)).isEqualTo(onDuckDb(SOURCE, ALL));
  }

  @Test
  void aDatabaseTakesAnUpsert() throws IOException {
    String table = "format: jdbc, path: 'jdbc:sqlite:t.db', options: {dbtable: t";
    String upsert = table + ", upsertKeys: id}, mode: append";
    runs.run(
        Lake.pipeline(SOURCE, "SELECT id, 'old' AS note, at, share FROM t WHERE id < 3", upsert));
    runs.run(Lake.pipeline(SOURCE, ALL, upsert));
    assertThat(onSpark(table + "}", ALL)).isEqualTo(onDuckDb(SOURCE, ALL));
  }

  @Test
  void icebergsPartitionsAreThoseOfItsLibrary() throws IOException {
    String query =
        "SELECT cast(id - 2 AS int) AS i, id * -7919 AS n, at, cast(at AS date) AS day FROM t";
    String table =
        "format: iceberg, path: 'jdbc:sqlite:c.db', options: {table: n.%s, warehouse: w, partitionBy: 'bucket(999, i), truncate(10, n), bucket(1000, n), at, bucket(97, day), bucket(89, at)'}";
    runs.run(Lake.pipeline(SOURCE, query, table.formatted("spark")));
    runs.onDuckDb(Lake.pipeline(SOURCE, query, table.formatted("duckdb"))).build().run();
    assertThat(partitions("spark")).hasSize(3).isEqualTo(partitions("duckdb"));
  }

  private List<Path> partitions(String table) throws IOException {
    Path home = folder.resolve("w/n/" + table);
    try (Stream<Path> files = Files.walk(home)) {
      return files
          .filter(file -> file.toString().endsWith(".parquet"))
          .map(file -> home.relativize(file.getParent()))
          .sorted()
          .toList();
    }
  }

  @Test
  void aSeedSamplesTheSameRows() throws IOException {
    Files.createDirectory(folder.resolve("in"));
    for (int file = 1; file <= 3; file++) {
      runs.write(
          "in/" + file + ".csv",
          IntStream.range(0, 40 * file)
              .mapToObj(i -> i + "," + i % 7 + "\n")
              .collect(Collectors.joining("", "id,k" + file / 3 + "\n", "")));
    }
    runs.assertAsOnDuckDb(
        """
        input: [{name: t, format: csv, path: in, options: {header: true, inferSchema: true}}]
        transformation:
          - {name: some, sample: {from: t, fraction: 0.5, seed: -7}}
          - {name: sums, sql: {query: "SELECT k0, string(id % 9) AS m, sum(id) AS n FROM some GROUP BY 1, 2"}}
          - {name: s, sample: {from: sums, fraction: 0.9, seed: 3, withReplacement: true, deterministicOrder: true}}
        output: [{name: s, format: json, path: out.json}]
        """);
  }

  /** Spark would compute the blocks of a lost executor again, from the other file. */
  @Test
  void aSharedFileMustStayAsItIsAfterItsRowsAreCached() throws IOException {
    RunListener changer =
        new RunListener() {
          @Override
          public void diagnostic(Diagnostic failedCheck) {
            assertThat(folder.resolve("t.csv").toFile().setLastModified(0)).isTrue();
          }
        };
    String yaml =
        Lake.pipeline(SOURCE, "SELECT sum(id) AS n FROM t", OUT)
            + "quality: [{suite: q, target: r, checks: [{type: validity, column: n, range: {max: 0}, severity: warn}]}]\n";
    assertThatThrownBy(runs.job(yaml).listener(changer).build()::run)
        .hasMessageContaining("it changed while it was being read");
  }
}
