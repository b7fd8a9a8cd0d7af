package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.RunListener;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.SessionCopies;
import dev.teckel.internal.testkit.Relay;
import dev.teckel.model.Config;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.jdk.javaapi.CollectionConverters;

/** What is particular to Spark, on the server that all tests share. */
class SessionIT {
  @TempDir Path folder;
  private Runs runs;

  @BeforeEach
  void writeInput() throws IOException {
    runs = new Runs(folder, Runs.SHARED_SERVER);
    runs.write("t.csv", "id,at\n1,2024-01-02 03:04:05\n2,\n3,\n4,\n5,\n6,\n");
  }

  private static String step(String step, String format, String path) {
    return "input: [{name: t, format: csv, path: t.csv, options: {header: true}}]\ntransformation:\n  - {name: s, "
        + step
        + "}\noutput: [{name: s, format: "
        + format
        + ", path: "
        + path
        + "}]\n";
  }

  @Test
  void aGivenSessionIsLeftAsItWas() throws IOException {
    try (SparkSession spark = SparkSession.builder().remote(Runs.SHARED_SERVER).create()) {
      spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
      Map<String, String> before = CollectionConverters.asJava(spark.conf().getAll());
      runs.job(
              step(
                  "select: {from: t, columns: ['CAST(at AS timestamp) as at']}",
                  "json",
                  "out.json"))
          .backend(SparkProvider.on(spark))
          .build()
          .run();
      assertThat(runs.read("out.json")).startsWith("{\"at\":\"2024-01-02T03:04:05Z\"}\n");
      assertThat(CollectionConverters.asJava(spark.conf().getAll())).isEqualTo(before);
      assertThat(spark.sql("SHOW VIEWS").count()).isZero();
    }
  }

  @Test
  void aCopyOfASessionHasItsSettings() {
    try (SparkSession spark =
        SparkSession.builder()
            .remote(Runs.SHARED_SERVER + "/;session_id=" + UUID.randomUUID())
            .create()) {
      spark.conf().set("spark.sql.shuffle.partitions", "7");
      try (SparkSession copy = SessionCopies.copyOf(spark.client())) {
        assertThat(copy.conf().get("spark.sql.shuffle.partitions")).isEqualTo("7");
        copy.conf().set("spark.sql.shuffle.partitions", "8");
      }
      assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isEqualTo("7");
    }
  }

  @Test
  void aTimeIsHandedOnlyToASparkThatHasTheType() throws IOException {
    String pipeline =
        """
        input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
        transformation:
          - {name: u, select: {from: t, columns: ["CAST('08:05:09' AS time) as clock"]}}
          - {name: s, sql: {dialect: native, views: [u], query: "SELECT max(clock) AS clock FROM u"}}
        output: [{name: s, format: json, path: out.json}]
        """;
    try (RunSession session = session()) {
      if (!session.serverRelease().version().startsWith("4.0.")) {
        runs.assertAsOnDuckDb(pipeline);
        return;
      }
    }
    assertThat(runs.failure(pipeline).message())
        .isEqualTo("asset `s` hands Spark a `time`, and Spark 4.0 has no such type");
    assertThat(
            runs.failure(
                    pipeline.replace(
                        "s, format: json, path: out.json",
                        "u, format: orc, path: out, options: {bySpark: true}"))
                .message())
        .isEqualTo("asset `u` hands Spark a `time`, and Spark 4.0 has no such type");
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  /** The client would send them in pieces of 10,000. */
  @Test
  void manyRowsOfTheClientsReachTheServer() {
    List<Row> rows = IntStream.range(0, 25_000).mapToObj(i -> RowFactory.create(i)).toList();
    try (RunSession session = session()) {
      long count =
          session.call(
              spark -> spark.createDataFrame(rows, new StructType().add("i", "int")).count());
      assertThat(count).isEqualTo(rows.size());
    }
  }

  @Test
  void brotliIsRefused() throws IOException {
    assertThat(
            runs.failure(
                    step(
                        "limit: {from: t, count: 1}",
                        "parquet",
                        "out, options: {compression: brotli}"))
                .message())
        .endsWith("is to be compressed with brotli, which Spark lacks");
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  @Test
  void anAbsentServerFailsTheRunAndItsTokenIsNotShown() throws IOException {
    int port = Engines.freePort();
    Diagnostic error =
        new Runs(folder, "sc://127.0.0.1:" + port + "/;token=hush").failure(Runs.COPY);
    assertThat(error.render())
        .startsWith(
            "error[E-X-BACKEND]: the Spark server at 127.0.0.1:" + port + " does not answer")
        .doesNotContain("hush");
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  /** The real server's answer is given another version on its way. */
  @Test
  void anOlderServerIsRefusedByNameBeforeAnythingRuns() throws IOException {
    String version;
    try (RunSession session = session()) {
      version = session.serverRelease().version();
    }
    try (Relay relay = new Relay(URI.create(Runs.SHARED_SERVER).getPort())) {
      relay.answers = bytes -> bytes.replace(version, "3" + version.substring(1));
      assertThat(new Runs(folder, "sc://127.0.0.1:" + relay.port()).failure(Runs.COPY).render())
          .startsWith(
              "error[E-X-UNSUPPORTED]: the Spark server at 127.0.0.1:%s is Spark 3%s, and Teckel needs 4.0 or later"
                  .formatted(relay.port(), version.substring(1)));
    }
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  @Test
  void aMalformedAddressIsNotRepeated() {
    assertThat(new Runs(folder, "sc://127.0.0.1:15002/path;token=hush").failure(Runs.COPY).render())
        .startsWith("error[E-X-FIELD]: the address of the Spark server is not valid")
        .doesNotContain("hush");
  }

  @Test
  void repartitionSetsTheNumberOfParts() throws IOException {
    runs.run(step("repartition: {from: t, numPartitions: 3}", "parquet", "out"));
    assertThat(runs.names("out"))
        .containsExactly("part-00000.parquet", "part-00001.parquet", "part-00002.parquet");
  }

  @Test
  void hintsReachSpark() {
    assertThat(
            runs.job(
                    step(
                        "hint: {from: t, hints: [{name: broadcast}, {name: rebalance, parameters: [id]}]}",
                        "csv",
                        "out"))
                .build()
                .explainSql())
        .contains("/*+ broadcast */", "/*+ rebalance(s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "avro"})
  void whatSparkWritesByItselfIsReadBack(String format) throws IOException {
    String write =
        step("where: {from: t, filter: id = '1'}", format, "kept, options: {bySpark: true}");
    assertThat(runs.run(write).rows()).isEqualTo(1);
    assertThat(runs.failure(write).code()).contains(ErrorCode.OUTPUT_EXISTS);
    runs.run(
        "input: [{name: k, format: "
            + format
            + ", path: kept}]\noutput: [{name: k, format: csv, path: out.csv}]\n");
    assertThat(runs.read("out.csv")).isEqualTo("1,2024-01-02 03:04:05\n");
  }

  @Test
  void sparkNeverDeletesAFolderOfOtherFiles() throws IOException {
    Files.createDirectory(folder.resolve("kept"));
    runs.write("kept/notes.txt", "mine");
    assertThat(
            runs.failure(
                    step(
                        "limit: {from: t, count: 1}",
                        "orc",
                        "kept, mode: overwrite, options: {bySpark: true}"))
                .message())
        .isEqualTo(
            "output `s` would replace a folder that holds `notes.txt`, which is no part file");
    assertThat(runs.names("kept")).containsExactly("notes.txt");
  }

  @Test
  void aDatabaseWhoseDriverOnlySparkHasIsPassedOn() throws IOException {
    String table =
        "format: jdbc, path: 'jdbc:derby:memory:"
            + UUID.randomUUID()
            + ";create=true', options: {dbtable: kept, bySpark: true}";
    runs.run(
        "input: [{name: t, format: csv, path: t.csv, options: {header: true}}]\ntransformation: [{name: s, select: {from: t, columns: ['count(*) as n']}}]\noutput: [{name: s, "
            + table
            + "}]\n");
    runs.run(
        "input: [{name: k, " + table + "}]\noutput: [{name: k, format: json, path: out.json}]\n");
    assertThat(runs.read("out.json")).isEqualTo("{\"n\":6}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM csv.`t.csv`",
        "SELECT (SELECT count(*) FROM sql_keywords()) AS n FROM t",
        "SELECT reflect('java.lang.Math', 'random') AS r FROM t",
        "SELECT * FROM elsewhere"
      })
  void aQuerySeesOnlyItsViews(String query) {
    assertThat(
            runs.failure(
                    step(
                        "sql: {dialect: native, views: [t], query: \"" + query + "\"}",
                        "csv",
                        "out.csv"))
                .code())
        .contains(ErrorCode.UNKNOWN_ASSET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SET a = 1", "SELECT 1) UNION (SELECT 2", "SELECT 1; SELECT 2"})
  void aStepHoldsOneQuery(String query) {
    assertThat(
            runs.failure(
                    step(
                        "sql: {dialect: native, views: [t], query: \"" + query + "\"}",
                        "csv",
                        "out.csv"))
                .message())
        .isEqualTo("asset `s` has SQL that is not one read-only query");
  }

  /** Spark's own keep-alive takes 80 seconds. */
  @Test
  @Timeout(60)
  void aServerThatFallsSilentFailsTheRun() throws IOException {
    try (Relay relay = new Relay(URI.create(Runs.SHARED_SERVER).getPort())) {
      RunListener cutter =
          new RunListener() {
            @Override
            public void inputOpened(String asset, String format, String path) {
              relay.fallSilent();
            }
          };
      assertThatThrownBy(
              new Runs(folder, "sc://127.0.0.1:" + relay.port())
                      .job(Runs.COPY)
                      .listener(cutter)
                      .build()
                  ::run)
          .hasMessageStartingWith(
              "error[E-X-BACKEND]: the Spark server at 127.0.0.1:"
                  + relay.port()
                  + " does not answer");
    }
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  @Test
  void anUnknownStorageLevelIsRefusedBeforeAnythingRuns() {
    assertThat(
            runs.failure("config: {cache: {defaultStorageLevel: MEMORY}}\n" + Runs.COPY).render())
        .startsWith(
            "error[E-X-FIELD]: `config.cache.defaultStorageLevel` is `MEMORY`, which is no storage level of Spark's");
  }

  @Test
  void aRunNeverGetsTheRowsThatAnotherCached() throws IOException {
    try (RunSession first = session();
        RunSession second = session()) {
      assertThat(cachedLines(first)).isEqualTo(7);
      runs.write("t.csv", "id\n");
      assertThat(cachedLines(second)).isEqualTo(1);
    }
  }

  private static RunSession session() {
    return new RunSession(
        () -> SparkSession.builder().remote(Runs.SHARED_SERVER).create(),
        new Config.Cache(OptionalInt.empty(), Optional.empty()));
  }

  private long cachedLines(RunSession session) {
    return session.call(
        spark -> {
          spark.read().text("file:" + folder.resolve("t.csv")).createOrReplaceTempView("lines");
          session.cache("kept", "SELECT * FROM lines");
          return spark.table("kept").count();
        });
  }

  @Test
  void aPartitionMayHaveTheLongestNameThatAFolderCan() throws IOException {
    String longest = "x".repeat(252);
    String write =
        step(
            "limit: {from: t, count: 1}",
            "json",
            "out, options: {partitionBy: id}, mode: overwrite");
    runs.write("t.csv", "id,at\n" + longest + ",\n");
    runs.run(write);
    assertThat(runs.names("out")).containsExactly("id=" + longest);
    runs.write("t.csv", "id,at\n" + longest.repeat(9) + ",\n");
    assertThat(runs.failure(write).code()).contains(ErrorCode.PATH);
  }
}
