package dev.teckel.spark;

import static dev.teckel.spark.Lake.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import dev.teckel.model.run.Work;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

/** Jobs on a standalone master with two workers, on shared files and on a bucket. */
class ClusterIT {
  private static final String ONE_ROW = "format: csv, path: one.csv";
  private static final String ALL = "SELECT * FROM t";
  private static final List<String> FORMATS = List.of("parquet", "delta", "iceberg");

  private static Cluster cluster;
  private static BucketMeter meter;

  private Runs runs;
  private Lake lake;

  @BeforeAll
  static void start() throws IOException {
    cluster = Cluster.onFreePorts();
    cluster.start();
    meter = new BucketMeter(cluster.s3());
  }

  @AfterAll
  static void stop() throws IOException {
    cluster.close();
    meter.close();
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    runs = new Runs(folder, cluster.url());
    runs.write("one.csv", "1\n");
    lake = new Lake(runs, meter, cluster.s3());
  }

  @AfterEach
  void leavesNothingStaged() {
    meter.watcher.set(request -> {});
    lake.close();
  }

  private static void run(JobBuilder job) {
    job.build().run();
  }

  /** Writes a row for each id in a range, on DuckDB. */
  private void generate(int from, int to, String columns, String output) {
    String ids = "(SELECT explode(sequence(%s, %s)) AS id FROM t) AS ids".formatted(from, to);
    run(lake.onDuckDb(pipeline(ONE_ROW, "SELECT " + columns + " FROM " + ids, output)));
  }

  /** Runs a pipeline on each engine, whose name stands for ENGINE in it. */
  private void onBoth(String yaml) {
    run(lake.onDuckDb(yaml.replace("ENGINE", "duckdb")));
    meter.ofClient.set(0);
    meter.ofSpark.set(0);
    run(lake.onSpark(yaml.replace("ENGINE", "spark")));
  }

  private void assertSame(String input, String query) throws IOException {
    assertThat(lake.rows(input.replace("ENGINE", "spark"), query))
        .isEqualTo(lake.rows(input.replace("ENGINE", "duckdb"), query));
  }

  private static void assertRowsStayedOnTheCluster() {
    assertThat(meter.ofSpark.get()).isGreaterThan(10_000_000);
    assertThat(meter.ofClient.get()).isLessThan(1_000_000);
  }

  @Test
  void givesTheRowsThatDuckDbGivesInTheSameOrder() throws IOException {
    runs.write(
        "t.csv",
        IntStream.range(0, 20_000)
            .mapToObj(i -> i + "," + (i * 7919 % 101) + "\n")
            .collect(Collectors.joining("", "id,k\n", "")));
    String pipeline =
        """
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: kept, where: {from: t, filter: id % 3 = 0}}
      - {name: ranked, addColumns: {from: kept, columns: [{name: total, expression: "sum(id) OVER (PARTITION BY k)"}]}}
      - {name: sorted, orderBy: {from: ranked, columns: [k]}}
      - {name: rest, offset: {from: sorted, count: 1000}}
    output:
      - {name: kept, format: csv, path: ENGINE-kept.csv}
      - {name: rest, format: json, path: ENGINE-rest.json}
    """;
    onBoth(pipeline);
    assertThat(cluster.executors()).hasSizeGreaterThanOrEqualTo(2);
    assertThat(runs.read("spark-kept.csv")).isEqualTo(runs.read("duckdb-kept.csv"));
    assertThat(runs.read("spark-rest.json")).isEqualTo(runs.read("duckdb-rest.json"));
  }

  @Test
  void tablesAreThoseOfDuckDbAndNoRowPassesThroughTheClient() throws IOException {
    String columns = "id, id % 2 AS k, md5(string(id)) || md5(string(-id)) AS v";
    generate(1, 60_000, columns, lake.at("parquet", "all", "partitionBy: k"));
    generate(59_000, 61_000, "id, 1 AS k, 'new' AS v", lake.at("parquet", "changes.parquet"));
    Function<String, String> table = format -> lake.at(format, "ENGINE_" + format);
    String[] created =
        FORMATS.stream()
            .map(format -> lake.at(format, "ENGINE_" + format, "partitionBy: k"))
            .toArray(String[]::new);
    onBoth(pipeline(lake.at("parquet", "all"), ALL, created));
    assertRowsStayedOnTheCluster();

    String upsert = "upsertKeys: id, deleteWhen: id % 7 = 0";
    onBoth(
        pipeline(
            lake.at("parquet", "changes.parquet"),
            ALL,
            "mode: overwrite, "
                + lake.at("parquet", "ENGINE_parquet", "partitionBy: k, replaceWhere: k = 1"),
            "mode: append, " + lake.at("delta", "ENGINE_delta", upsert),
            "mode: append, " + lake.at("iceberg", "ENGINE_iceberg", upsert)));
    assertRowsStayedOnTheCluster();

    // Each table is read by Spark, and changed from the other one.
    String replace = "replaceWhere: id between 100 and 200";
    onBoth(
        """
        input: [{name: d, %s}, {name: i, %s}]
        transformation:
          - {name: a, sql: {query: "SELECT id, k, upper(v) AS v FROM d WHERE id BETWEEN 100 AND 150"}}
          - {name: b, sql: {query: "SELECT id, k, reverse(v) AS v FROM i WHERE id BETWEEN 150 AND 200"}}
        output: [{name: a, mode: overwrite, %s}, {name: b, mode: overwrite, %s}]
        """
            .formatted(
                table.apply("delta"),
                table.apply("iceberg"),
                lake.at("iceberg", "ENGINE_iceberg", replace),
                lake.at("delta", "ENGINE_delta", replace)));
    assertRowsStayedOnTheCluster();
    for (String format : FORMATS) {
      assertSame(table.apply(format), ALL + " ORDER BY id, k");
    }
  }

  /** They die while a task commits, when it has copied two of its three files. */
  @Test
  void aLostExecutorLosesNoRow() throws IOException {
    generate(
        1, 9000, "id, id % 3 AS k, id % 2 AS half", lake.at("parquet", "all", "partitionBy: half"));
    String output = lake.at("delta", "ENGINE", "partitionBy: k");
    AtomicBoolean killed = new AtomicBoolean();
    List<ProcessHandle> executors = cluster.executors();
    meter.watcher.set(
        request -> {
          if (request.matches("(?s)PUT \\S*_teckel_staging/\\w+/\\d+/\\w+_0(%3D|=)vMg/\\S*part-.*")
              && !killed.getAndSet(true)) {
            executors.forEach(ProcessHandle::destroyForcibly);
          }
        });
    long launched = cluster.launchedExecutors();

    onBoth(pipeline(lake.at("parquet", "all"), ALL, output));

    assertThat(killed).isTrue();
    assertThat(cluster.launchedExecutors()).isGreaterThan(launched);
    assertSame(lake.at("delta", "ENGINE"), ALL + " ORDER BY id");
  }

  @Test
  void eachEngineCarriesOnFromTheCheckpointsOfTheOther() throws IOException {
    String landing = lake.at("csv", "landing", "header: true, inferSchema: true");
    String totals = "SELECT k, sum(n) AS n FROM t GROUP BY k";
    String yaml =
        """
        input: [{name: t, %s}, {name: fresh, %s}]
        transformation: [{name: totals, sql: {query: "%s"}}]
        output:
          - {name: t, mode: overwrite, %s}
          - {name: totals, mode: overwrite, %s}
          - {name: fresh, mode: append, %s}
        """
            .formatted(
                landing,
                lake.at("csv", "landing", "header: true, inferSchema: true, incremental: files"),
                totals,
                lake.at("delta", "rows", "refresh: incremental"),
                lake.at("parquet", "totals", "refresh: incremental"),
                lake.at("iceberg", "all"));
    List<List<Work.Way>> ways = new ArrayList<>();
    for (int night = 1; night <= 4; night++) {
      lake.put("landing/[%s]*.csv".formatted(night), "k,n\na,%s\nb,%s0\n".formatted(night, night));
      if (night == 3) {
        lake.delete("landing/[1]*.csv");
      }
      ways.add(
          (night % 2 == 1 ? lake.onSpark(yaml) : lake.onDuckDb(yaml))
              .build().run().outputs().stream()
                  .map(output -> output.work().orElseThrow().way())
                  .toList());
      String sorted = ALL + " ORDER BY n";
      assertThat(lake.rows(lake.at("delta", "rows"), sorted)).isEqualTo(lake.rows(landing, sorted));
      assertThat(lake.rows(lake.at("parquet", "totals"), sorted))
          .isEqualTo(lake.rows(landing, totals + " ORDER BY n"));
    }
    assertThat(ways.subList(1, 4))
        .containsOnly(List.of(Work.Way.FILES, Work.Way.TOTALS, Work.Way.NEW_ROWS));
    assertThat(lake.rows(lake.at("iceberg", "all"), "SELECT count(*) AS c, sum(n) AS n FROM t"))
        .isEqualTo("{\"c\":8,\"n\":110}\n");
  }

  @Test
  void textInABucketHasOurRulesOrStops() throws IOException {
    lake.put("in/day=1/a %20+é[1]*.csv", "id;price\n1;2,5\n2;\n");
    lake.put("in/day=2/b:[1].csv", "price;id\n7,25;3\n");
    String input = lake.at("csv", "in", "header: true, inferSchema: true, fileColumn: file");
    onBoth(
        pipeline(
            input,
            ALL,
            lake.at("csv", "ENGINE.csv", "header: true"),
            lake.at("json", "ENGINE", "partitionBy: day")));
    assertThat(lake.get("spark.csv")).contains("7.25").isEqualTo(lake.get("duckdb.csv"));
    assertSame(lake.at("json", "ENGINE"), ALL + " ORDER BY id");

    lake.put("large.csv", "1,2\n".repeat(300_000));
    UnaryOperator<String> counting =
        options ->
            pipeline(
                lake.at("csv", "large.csv", options),
                "SELECT count(*) FROM t",
                "format: csv, path: n.csv");
    assertThatThrownBy(() -> run(lake.onSpark(counting.apply(""))))
        .hasMessageContainingAll(
            "E-X-UNSUPPORTED",
            "the rows of `t` would pass through this machine",
            "spark_client_mb",
            "bySpark");
  }

  @Test
  void deletedRowsAndRenamedColumnsAreReadInPlace() throws IOException {
    String columns = "id, md5(string(id)) || md5(string(-id)) AS v";
    generate(1, 30_000, columns, lake.at("delta", "d"));
    generate(1, 30_000, columns, lake.at("iceberg", "i"));
    RoaringBitmap rows = RoaringBitmap.bitmapOf(0, 63, 64, 29_999);
    ByteBuffer vector =
        ByteBuffer.allocate(16 + rows.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    rows.serialize(vector.putInt(1681511377).putLong(1).putInt(0));
    String commit = "d/_delta_log/00000000000000000000.json";
    lake.put(
        commit,
        lake.get(commit)
            .replaceFirst(
                "\"protocol\":\\{[^}]*",
                "\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"deletionVectors\"],\"writerFeatures\":[\"deletionVectors\"]")
            .replace(
                "\"dataChange\":true",
                "\"dataChange\":true,\"deletionVector\":{\"storageType\":\"i\",\"pathOrInlineDv\":\"%s\",\"sizeInBytes\":%s,\"cardinality\":4}"
                    .formatted(Base85Codec.encodeBytes(vector.array()), vector.capacity())));
    lake.names().stream()
        .filter(name -> name.endsWith(".metadata.json"))
        .forEach(
            name ->
                lake.put(
                    name,
                    lake.get(name)
                        .replace("\"name\":\"id\"", "\"name\":\"n\"")
                        .replace("\"name\":\"v\"", "\"name\":\"id\"")));

    onBoth(
        """
        input: [{name: d, %s}, {name: i, %s}]
        transformation: [{name: r, sql: {query: "SELECT n, i.id FROM i LEFT ANTI JOIN d ON n = d.id ORDER BY n"}}]
        output: [{name: r, format: csv, path: ENGINE.csv}]
        """
            .formatted(lake.at("delta", "d"), lake.at("iceberg", "i")));

    assertThat(runs.read("spark.csv")).hasLineCount(4).isEqualTo(runs.read("duckdb.csv"));
    assertThat(meter.ofClient.get()).isLessThan(200_000);
  }

  /** As Flink's upserts do, the keys go and some come back. */
  @Test
  void equalityDeletesAreAppliedOnTheCluster() throws IOException {
    String table = lake.at("iceberg", "i");
    String columns = "nullif(id, 7) AS id, md5(string(id)) || md5(string(-id)) AS v";
    generate(1, 30_000, columns, table);
    generate(5, 70, "nullif(id, 7) AS id", lake.at("iceberg", "first"));
    generate(65, 130, "id", lake.at("iceberg", "second"));
    new IcebergEdits(lake).deleteKeys("i", "first", 1);
    generate(6, 66, columns, "mode: append, " + table);
    new IcebergEdits(lake).deleteKeys("i", "second", 1);
    onBoth(
        """
        input: [{name: t, %s}]
        transformation: [{name: r, sample: {from: t, fraction: 0.5, seed: 1}}, {name: v, select: {from: r, columns: [v]}}]
        output: [{name: v, format: csv, path: ENGINE.csv}]
        """
            .formatted(table));
    assertThat(meter.ofClient.get()).isLessThan(200_000);
    assertThat(runs.read("spark.csv")).isEqualTo(runs.read("duckdb.csv"));
    assertThat(lake.rows(table, "SELECT count(*) AS n FROM t")).isEqualTo("{\"n\":29933}\n");
  }

  @Test
  void aVarcharIsCheckedAndColumnsAreMappedByIdOnTheCluster() throws IOException {
    String columns = "id, md5(string(id)) || md5(string(-id)) AS v";
    generate(1, 30_000, columns, lake.at("iceberg", "i"));
    generate(0, 0, columns, lake.at("delta", "d"));
    String commit = "d/_delta_log/00000000000000000000.json";
    String plain = lake.get(commit);
    String text = "string\\\",\\\"nullable\\\":true,\\\"metadata\\\":{";
    lake.put(
        commit,
        plain.replace(text, text + "\\\"__CHAR_VARCHAR_TYPE_STRING\\\":\\\"varchar(64)\\\""));
    String append = "mode: append, " + lake.at("delta", "d");
    run(lake.onSpark(pipeline(lake.at("iceberg", "i"), ALL, append)));
    assertThatThrownBy(
            () ->
                run(
                    lake.onSpark(
                        pipeline(
                            lake.at("iceberg", "i"),
                            "SELECT id, v || if(id = 9, 'é', '') AS v FROM t",
                            append))))
        .hasMessageContaining("the column `v` holds a string that is too long for its varchar(64)");

    // The file of an Iceberg table has the ids.
    byte[] file =
        lake.bytes(
            lake.names().stream()
                .filter(name -> name.startsWith("n/i/data/"))
                .findFirst()
                .orElseThrow());
    lake.put("m/a.parquet", file);
    String field =
        "{~name~:~%s~,~type~:~%s~,~nullable~:true,~metadata~:{~delta.columnMapping.id~:%s,~delta.columnMapping.physicalName~:~%s~}}";
    lake.put(
        commit.replace("d/", "m/"),
        """
        {"protocol":{"minReaderVersion":2,"minWriterVersion":5}}
        {"metaData":{"id":"m","format":{"provider":"parquet","options":{}},"schemaString":"{~type~:~struct~,~fields~:[%s,%s]}","partitionColumns":[],"configuration":{"delta.columnMapping.mode":"id"}}}
        {"add":{"path":"a.parquet","partitionValues":{},"size":%s,"modificationTime":1,"dataChange":true}}
        """
            .formatted(
                field.formatted("n", "integer", 1, "id"),
                field.formatted("id", "string", 2, "v"),
                file.length)
            .replace("~", "\\\""));
    onBoth(
        pipeline(
            lake.at("delta", "m"),
            "SELECT sum(n), max(id) FROM t",
            "format: csv, path: ENGINE.csv"));
    assertThat(runs.read("spark.csv")).startsWith("450015000,f").isEqualTo(runs.read("duckdb.csv"));
  }

  /** Spark writes no id for the items of a list, so the bucket joins its rows to another footer. */
  @Test
  void anIcebergFileWithAListGetsItsIdsInTheBucket() throws IOException {
    generate(
        1,
        90_000,
        "id, array(md5(string(id)), md5(string(-id))) AS v",
        lake.at("parquet", "all.parquet"));
    onBoth(
        pipeline(
            lake.at("parquet", "all.parquet"),
            ALL,
            lake.at("iceberg", "ENGINE", "compression: none")));
    assertRowsStayedOnTheCluster();
    assertSame(lake.at("iceberg", "ENGINE"), ALL + " ORDER BY id");
  }

  @Test
  void aSharedTableDoesNotGoThroughTheBucketOfAnotherOutput() throws IOException {
    generate(1, 30_000, "id, md5(string(id)) || md5(string(-id)) AS v", lake.at("parquet", "all"));
    onBoth(
        pipeline(
            lake.at("parquet", "all"),
            ALL,
            "format: delta, path: ENGINE",
            lake.at("parquet", "ENGINE")));
    assertSame("format: delta, path: ENGINE", "SELECT count(*) AS n, max(v) AS v FROM t");
  }

  /** As if the cluster had another store under the bucket's name. */
  @Test
  void textThatTheClientDoesNotFindReplacesNothing() throws IOException {
    String output = "mode: overwrite, " + lake.at("json", "out");
    generate(1, 3, "id", output);
    meter.watcher.set(
        request -> {
          if (request.matches("(?s)GET \\S*prefix=\\S*_teckel_staging.*")
              && !request.contains("User-Agent: Hadoop")) {
            lake.names().stream().filter(name -> name.contains("_staging")).forEach(lake::delete);
          }
        });
    assertThatThrownBy(() -> run(lake.onSpark(pipeline(ONE_ROW, ALL, output))))
        .hasMessageContaining("this machine finds none of the files that Spark wrote to `s3://");
    assertThat(lake.rows(lake.at("json", "out"), ALL)).hasLineCount(3);
  }

  /** The blocks of a lost executor would be computed again, from the other object. */
  @Test
  void anObjectMustStayAsItIsAfterItsRowsAreCached() throws IOException {
    generate(1, 3, "id", lake.at("parquet", "one.parquet"));
    generate(4, 6, "id", lake.at("parquet", "other.parquet"));
    AtomicBoolean replaced = new AtomicBoolean();
    meter.watcher.set(
        request -> {
          if (request.matches("(?s)PUT \\S*_teckel_staging.*") && !replaced.getAndSet(true)) {
            lake.put("one.parquet", lake.bytes("other.parquet"));
          }
        });
    String yaml =
        pipeline(
            lake.at("parquet", "one.parquet"),
            "SELECT sum(id) AS n FROM t",
            lake.at("parquet", "a"),
            lake.at("parquet", "b"));
    assertThatThrownBy(() -> run(lake.onSpark(yaml)))
        .hasMessageContainingAll("E-IO-001", "one.parquet", "changed it during this run");
    assertThat(lake.names()).containsExactly("one.parquet", "other.parquet");
  }

  @Test
  void anObjectThatSparkCannotReadHasItsOwnAddress() throws IOException {
    generate(1, 3, "id", lake.at("parquet", "one.parquet"));
    byte[] bytes = lake.bytes("one.parquet");
    Arrays.fill(bytes, 4, 12, (byte) -1);
    lake.put("one.parquet", bytes);
    String yaml = pipeline(lake.at("parquet", "one.parquet"), ALL, "format: csv, path: out.csv");
    assertThatThrownBy(() -> run(lake.onSpark(yaml)))
        .hasMessageContainingAll("E-X-DATA", "reading file s3://teckel/");
  }

  @Test
  void parquetAtAUriIsCheckedWithoutItsRows(@TempDir Path folder) throws IOException {
    HiveFiles.write(folder.resolve("t.parquet"), Map.of(), 1, 7);
    String input = "format: parquet, " + new Runs(folder, runs.url()).mounted("t.parquet", "");
    JobBuilder job =
        runs.job(pipeline(input, "SELECT log FROM t", "format: json, path: out.json"))
            .backendOptions(Map.of("spark_connect_url", runs.url(), "spark_client_mb", "0"));
    assertThatThrownBy(() -> run(job)).hasMessageContaining("1970-01-02T00:00:00.000000007Z");
  }

  @Test
  void noKeyIsShown() throws IOException {
    generate(1, 3, "id", lake.at("parquet", "all"));
    String yaml =
        pipeline(
            lake.at("parquet", "all"), "SELECT 1 / (id - 2) AS x FROM t", lake.at("delta", "out"));
    assertThat(lake.onSpark(yaml).build().explainSql()).doesNotContain(Lake.SECRET);
    assertThatThrownBy(() -> run(lake.onSpark(yaml)))
        .hasMessageContaining("zero")
        .hasMessageNotContaining(Lake.SECRET);
    assertThatThrownBy(() -> run(lake.onSpark(yaml).variable("KEY", "hush")))
        .hasMessageContaining("This machine needs access too, unless the asset has `bySpark: true`")
        .hasMessageNotContaining("hush");
    assertThat(cluster.serverLog()).doesNotContain(Lake.SECRET);
    assertThat(lake.names()).noneMatch(name -> name.startsWith("out/"));
  }
}
