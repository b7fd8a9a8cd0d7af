package dev.teckel.spark;

import static dev.teckel.spark.Lake.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files in a bucket that need more than a scan, of which no row may pass through the client. */
class ReadInBucketIT {
  private static final String ALL = "SELECT * FROM t";
  private static final String OUT = "format: json, path: out.json, mode: overwrite";

  private static Cluster servers;
  private static BucketMeter meter;

  @TempDir Path folder;
  private Runs runs;
  private Lake lake;

  @BeforeAll
  static void start() throws IOException {
    servers = Cluster.small();
    meter = new BucketMeter(servers.s3());
  }

  @AfterAll
  static void stop() throws IOException {
    meter.close();
  }

  @BeforeEach
  void open() throws IOException {
    runs = new Runs(folder, servers.url());
    runs.write("one.csv", "1\n");
    lake = new Lake(runs, meter, servers.s3());
  }

  @AfterEach
  void leavesNothingStaged() {
    lake.close();
  }

  private JobBuilder onSpark(String input, String output) {
    return lake.onSpark(pipeline(input, ALL, output))
        .backendOptions(Map.of("spark_connect_url", runs.url(), "spark_client_mb", "0"));
  }

  /** The rows, which are those of DuckDB. */
  private String rows(String input) throws IOException {
    onSpark(input, OUT).build().run();
    assertThat(runs.read("out.json")).isEqualTo(lake.rows(input, ALL));
    return runs.read("out.json").replace('"', '\'');
  }

  private void generate(int from, int to, String columns, String output) {
    String query =
        "SELECT %s FROM (SELECT explode(sequence(%s, %s)) AS id FROM t) AS ids"
            .formatted(columns, from, to);
    lake.onDuckDb(pipeline("format: csv, path: one.csv", query, output)).build().run();
  }

  private void putTimes(String name, Map<String, String> notes, int day, long nanos)
      throws IOException {
    Path file = HiveFiles.write(folder.resolve("times.parquet"), notes, day, nanos);
    lake.put(name, Files.readAllBytes(file));
    Files.delete(file);
  }

  @Test
  void timesAreSearchedOnTheCluster() throws IOException {
    String input = lake.at("parquet", "in");
    putTimes("in/a.parquet", Map.of(), -200_000, 1000);
    putTimes("in/b.parquet", HiveFiles.OF_SPARK_2, -25_567, 0);
    assertThat(rows(input)).hasLineCount(200);

    putTimes("in/c.parquet", Map.of(), -1, 86_399_999_999_999L);
    assertThatThrownBy(onSpark(input, OUT).build()::run)
        .hasMessageContainingAll(
            "c.parquet", "1969-12-31T23:59:59.999999999Z", "nanoseconds: drop");

    putTimes("in/c.parquet", HiveFiles.OF_SPARK_2, -25_568, 0);
    assertThatThrownBy(onSpark(input, OUT).build()::run)
        .hasMessageContainingAll("c.parquet", "1899-12-31T00:00:00Z", "legacy Julian calendar");
  }

  @Test
  void aSharedFileThatCannotBeSearchedHasItsOwnName() throws IOException {
    Path file = HiveFiles.write(folder.resolve("t.parquet"), Map.of(), 0, 0);
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 4, bytes.length / 2, (byte) -1);
    Files.write(file, bytes);
    assertThatThrownBy(onSpark("format: parquet, path: t.parquet", OUT).build()::run)
        .hasMessageContainingAll("E-X-DATA", "`t.parquet`");
  }

  @Test
  void timesAreSearchedInAMappedField() throws IOException {
    putTimes("d/a.parquet", Map.of(), 0, 1);
    String seen = "{~type~:~array~,~containsNull~:true,~elementType~:~timestamp~}";
    putLog("name", struct(field("log", struct(field("when", seen, 2, "seen")), 1, "log")));
    assertThatThrownBy(onSpark(lake.at("delta", "d"), OUT).build()::run)
        .hasMessageContainingAll("a.parquet", "1970-01-01T00:00:00.000000001Z");
  }

  @Test
  void icebergsNestedFieldsGoByTheirIds() throws IOException {
    String table = lake.at("iceberg", "i");
    String pair = "named_struct('a', id, 'b', -id, 'c', 'old')";
    generate(
        1,
        2,
        "if(id = 1, %s, NULL) AS s, array(%s) AS l, map('k', %s) AS m".formatted(pair, pair, pair),
        table);
    new IcebergEdits(lake)
        .changeSchema(
            "i",
            schema ->
                schema
                    .renameColumn("s.a", "b")
                    .renameColumn("s.b", "a")
                    .renameColumn("l.element.a", "x y")
                    .renameColumn("m.value.b", "z")
                    .renameColumn("m", "n")
                    .deleteColumn("s.c")
                    .addColumn("s", "c", Types.LongType.get()));

    assertThat(rows(table))
        .startsWith(
            "{'s':{'b':1,'a':-1,'c':null},'l':[{'x y':1,'b':-1,'c':'old'}],'n':{'k':{'a':1,'z':-1,'c':'old'}}}\n{'s':null,");
  }

  @Test
  void equalityDeletesGoByNestedDroppedWidenedAndAddedKeys() throws IOException {
    String table = lake.at("iceberg", "i");
    String columns =
        "cast(id AS %s) AS id, 'g' || string(id) AS gone, named_struct('a', id, 'b', nullif(id, 6)) AS s";
    generate(1, 7, columns.formatted("int"), table);
    new IcebergEdits(lake)
        .changeSchema(
            "i",
            schema -> schema.updateColumn("id", Types.LongType.get()).renameColumn("s.b", "c"));
    generate(8, 9, columns.formatted("long").replace("'b'", "'c'"), "mode: append, " + table);

    // The ids are 1 to 3 for the columns, and 4 and 5 for the fields.
    generate(7, 8, columns.formatted("long"), lake.at("iceberg", "widened"));
    new IcebergEdits(lake).deleteKeys("i", "widened", 1);
    generate(2, 2, columns.formatted("long"), lake.at("iceberg", "dropped"));
    new IcebergEdits(lake).deleteKeys("i", "dropped", 2);
    generate(5, 6, columns.formatted("long"), lake.at("iceberg", "nested"));
    new IcebergEdits(lake).deleteKeys("i", "nested", 5, 4);
    new IcebergEdits(lake)
        .changeSchema("i", schema -> schema.addColumn("added", Types.IntegerType.get()));
    generate(
        3,
        4,
        "id, 1 AS b, 1 AS c, 1 AS d, 1 AS e, nullif(id, 3) AS added",
        lake.at("iceberg", "added"));
    new IcebergEdits(lake).deleteKeys("i", "added", 1, 6);
    new IcebergEdits(lake).changeSchema("i", schema -> schema.deleteColumn("gone"));

    assertThat(rows(table).lines().map(row -> row.substring(0, row.indexOf(','))))
        .containsExactly("{'id':1", "{'id':4", "{'id':9");
  }

  /** The file of an Iceberg table has ids. Its names tell other fields than those do. */
  @Test
  void deltasColumnsAndFieldsAreMapped() throws IOException {
    generate(1, 1, "id, array(named_struct('a', id, 'b', -id)) AS l", lake.at("iceberg", "i"));
    byte[] file =
        lake.bytes(
            lake.names().stream()
                .filter(name -> name.contains("/data/"))
                .findFirst()
                .orElseThrow());
    lake.put("d/a.parquet", file);

    String item = struct(field("first", "~integer~", 4, "b"), field("a", "~long~", 5, "a"));
    String list = "{~type~:~array~,~containsNull~:true,~elementType~:" + item + "}";
    String schema = struct(field("n", "~integer~", 1, "other"), field("list", list, 2, "l"));
    putLog("id", schema);
    assertThat(rows(lake.at("delta", "d"))).isEqualTo("{'n':1,'list':[{'first':1,'a':-1}]}\n");
    putLog("name", schema);
    assertThat(rows(lake.at("delta", "d"))).isEqualTo("{'n':null,'list':[{'first':-1,'a':1}]}\n");
  }

  private static String field(String name, String type, int id, String physical) {
    return "{~name~:~%s~,~type~:%s,~nullable~:true,~metadata~:{~delta.columnMapping.id~:%s,~delta.columnMapping.physicalName~:~%s~}}"
        .formatted(name, type, id, physical);
  }

  private static String struct(String... fields) {
    return "{~type~:~struct~,~fields~:[" + String.join(",", fields) + "]}";
  }

  /** Makes a Delta table of {@code d/a.parquet}. A tilde in the schema stands for a quote. */
  private void putLog(String mapping, String schema) {
    lake.put(
        "d/_delta_log/00000000000000000000.json",
        """
        {"protocol":{"minReaderVersion":2,"minWriterVersion":5}}
        {"metaData":{"id":"d","format":{"provider":"parquet","options":{}},"schemaString":"%s","partitionColumns":[],"configuration":{"delta.columnMapping.mode":"%s"}}}
        {"add":{"path":"a.parquet","partitionValues":{},"size":%s,"modificationTime":1,"dataChange":true}}
        """
            .formatted(schema.replace("~", "\\\""), mapping, lake.bytes("d/a.parquet").length));
  }

  @Test
  void theBucketCopiesAFileWhoseNameSparkCannotOpen() throws IOException {
    putTimes("in/at=10:30/[1].parquet", Map.of(), 0, 0);
    putTimes("_hidden.parquet", Map.of(), 0, 0);
    for (String path : new String[] {"in", "_hidden.parquet"}) {
      String input = lake.at("parquet", path, "folderColumns: false");
      onSpark(input, "mode: overwrite, " + lake.at("parquet", "out")).build().run();
      assertThat(lake.rows(lake.at("parquet", "out"), ALL)).isEqualTo(lake.rows(input, ALL));
    }
    assertThatThrownBy(onSpark(lake.at("parquet", "_hidden.parquet"), OUT).build()::run)
        .hasMessageContaining("such a path, and no output lies in its bucket");
  }
}
