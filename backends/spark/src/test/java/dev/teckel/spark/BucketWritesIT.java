package dev.teckel.spark;

import static dev.teckel.spark.Lake.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.model.run.RunResult;
import dev.teckel.model.run.Work;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables and checkpoints in a bucket, written while no row may pass through the client. */
class BucketWritesIT {
  private static final String ALL = "SELECT * FROM t";
  private static final String NULLS = "` holds a NULL, which the table does not allow there";

  private static Cluster ports;
  private static BucketMeter meter;
  private Runs runs;
  private Lake lake;

  @BeforeAll
  static void start() throws IOException {
    ports = Cluster.small();
    meter = new BucketMeter(ports.s3());
  }

  @AfterAll
  static void stop() throws IOException {
    meter.close();
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    runs = new Runs(folder, ports.url());
    runs.write("one.csv", "1\n");
    lake = new Lake(runs, meter, ports.s3());
  }

  @AfterEach
  void leavesNothingStaged() {
    lake.close();
  }

  /** Writes a row for each id up to 4, on DuckDB. */
  private void generate(String columns, String output) {
    String query =
        "SELECT " + columns + " FROM (SELECT explode(sequence(1, 4)) AS id FROM t) AS ids";
    lake.onDuckDb(pipeline("format: csv, path: one.csv", query, output)).build().run();
  }

  private RunResult onSpark(String yaml) {
    return lake.onSpark(yaml)
        .backendOptions(Map.of("spark_connect_url", runs.url(), "spark_client_mb", "0"))
        .build()
        .run();
  }

  @Test
  void bucketsAreThoseOfIcebergsLibrary() throws IOException {
    Random random = new Random(22);
    StringBuilder rows = new StringBuilder();
    StringBuilder expected = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      byte[] bytes = new byte[i % 23];
      random.nextBytes(bytes);
      int[] letters = random.ints(i % 11, 'a', i % 2 == 0 ? 'z' : 0x700).toArray();
      String text = new String(letters, 0, letters.length);
      // Powers of two, and the numbers before them, lie at the edges of a byte.
      BigInteger size =
          i < 508
              ? BigInteger.ONE.shiftLeft(i / 4).subtract(BigInteger.valueOf(i / 2 % 2))
              : new BigInteger(i % 127, random);
      BigDecimal decimal = new BigDecimal(i % 2 == 0 ? size : size.negate(), 9);
      long whole = decimal.unscaledValue().longValue();
      rows.append(
          "{'b':'%s','s':'%s','d':'%s','n':%s}\n"
              .formatted(HexFormat.of().formatHex(bytes), text, decimal.toPlainString(), whole)
              .replace('\'', '"')
              .replace("\\", "\\\\"));
      expected.append(
          "%s,%s,%s,%s\n"
              .formatted(
                  bucket(Types.BinaryType.get(), ByteBuffer.wrap(bytes)),
                  bucket(Types.StringType.get(), text),
                  bucket(Types.DecimalType.of(38, 9), decimal),
                  bucket(Types.LongType.get(), whole)));
    }
    runs.write("t.json", rows.toString());
    String yaml =
        pipeline(
            "format: json, path: t.json, options: {schema: 'b string, s string, d string, n long'}",
            "SELECT F unhex(b)) AS b, F s) AS s, F cast(d AS decimal(38,9))) AS d, F n) AS n FROM t"
                .replace("F ", "iceberg_bucket(2147483647, "),
            "format: csv, path: out.csv, mode: overwrite");
    runs.run(yaml);
    assertThat(runs.read("out.csv")).isEqualTo(expected.toString());
    runs.onDuckDb(yaml).build().run();
    assertThat(runs.read("out.csv")).isEqualTo(expected.toString());
  }

  private static int bucket(Type type, Object value) {
    return Transforms.bucket(Integer.MAX_VALUE).bind(type).apply(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void anUpsertFindsItsFilesOnTheCluster(String format) throws IOException {
    String table = lake.at(format, "t");
    generate("id, 'old' AS s", table);
    String input = lake.at("parquet", "in.parquet");
    generate("id + 3 AS id, 'new' AS s", input);
    onSpark(pipeline(input, ALL, "mode: append, " + lake.at(format, "t", "upsertKeys: id")));
    assertThat(lake.rows(table, "SELECT count(*) AS n, count_if(s = 'old') AS old FROM t"))
        .isEqualToIgnoringNewLines("{\"n\":7,\"old\":3}");
  }

  @Test
  void anIcebergTableHasDuckDbsPartitionsAndNestedIds() throws IOException {
    String input = lake.at("parquet", "in.parquet");
    generate(
        "id, repeat('é', nullif(id, 4)) AS s, cast(id * 7.77 - 20 AS decimal(9,2)) AS d,"
            + " float(id / 3) AS f, cast('10:00:0' || id || '.25' AS time) AS at,"
            + " unhex(repeat('f0', id - 1)) AS b, map('k', array(named_struct('n', id))) AS m",
        input);
    String yaml =
        pipeline(
            input,
            ALL,
            lake.at(
                "iceberg",
                "ENGINE",
                "partitionBy: 'bucket(99, s), bucket(99, d), truncate(50, d), f, at, b, truncate(2, b)'"));
    onSpark(yaml.replace("ENGINE", "spark"));
    lake.onDuckDb(yaml.replace("ENGINE", "duckdb")).build().run();
    assertThat(partitions("spark")).hasSize(4).isEqualTo(partitions("duckdb"));
    // Only its id leads from the new name to the field.
    editMetadata("\"name\":\"n\"", "\"name\":\"x\"");
    assertThat(lake.rows(lake.at("iceberg", "spark"), ALL + " ORDER BY id"))
        .contains("[{\"x\":4}]")
        .isEqualTo(lake.rows(lake.at("iceberg", "duckdb"), ALL + " ORDER BY id"));
  }

  private List<String> partitions(String table) {
    return lake.names().stream()
        .filter(name -> name.startsWith("n/" + table + "/data/"))
        .map(name -> name.substring(name.indexOf("/data/"), name.lastIndexOf('/')))
        .toList();
  }

  private void editMetadata(String text, String other) {
    lake.names().stream()
        .filter(name -> name.endsWith(".json"))
        .forEach(name -> lake.put(name, lake.get(name).replace(text, other)));
  }

  @Test
  void whatATableAsksOfNestedFieldsIsChecked() throws IOException {
    String input = lake.at("parquet", "in.parquet");
    String columns = "array(named_struct('code', string(id))) AS list";
    generate("id", input);
    generate(columns, lake.at("iceberg", "i"));
    generate(columns, lake.at("delta", "d"));
    editMetadata("\"code\",\"required\":false", "\"code\",\"required\":true");
    editMetadata(
        "containsNull':true},'nullable':true,'metadata':{".replace("'", "\\\""),
        "containsNull':false},'nullable':true,'metadata':{'__CHAR_VARCHAR_TYPE_STRING':'array<struct<code:varchar(1)>>'"
            .replace("'", "\\\""));
    String iceberg = "mode: append, " + lake.at("iceberg", "i");
    String delta = "mode: append, " + lake.at("delta", "d");
    String query = "SELECT " + columns + " FROM t";
    onSpark(pipeline(input, query, iceberg, delta));
    assertThatThrownBy(
            () -> onSpark(pipeline(input, query.replace("(id)", "(nullif(id, 3))"), iceberg)))
        .hasMessageContaining("`list.element.code" + NULLS);
    assertThatThrownBy(() -> onSpark(pipeline(input, query.replace("(id)", "(id * 3)"), delta)))
        .hasMessageContaining("`list.code` holds a string that is too long for its varchar(1)");
    assertThat(lake.rows(lake.at("iceberg", "i"), ALL)).hasLineCount(8);
    assertThat(lake.rows(lake.at("delta", "d"), ALL)).hasLineCount(8);
  }

  @Test
  void partialResultsStayInTheBucket() throws IOException {
    String input = lake.at("parquet", "in");
    String totals = "SELECT id % 2 AS k, sum(id) AS n FROM t GROUP BY 1";
    Map<String, String> outputs = Map.of("one.parquet", "parquet", "d", "delta", "i", "iceberg");
    String yaml =
        pipeline(
            input,
            totals,
            outputs.keySet().stream()
                .sorted()
                .map(
                    name ->
                        "mode: overwrite, "
                            + lake.at(outputs.get(name), name, "refresh: incremental"))
                .toArray(String[]::new));
    generate("id", input);
    onSpark(yaml);
    generate("id * 5 AS id", "mode: append, " + input);
    assertThat(onSpark(yaml).outputs())
        .allMatch(output -> output.work().orElseThrow().way() == Work.Way.TOTALS);
    generate("id * 7 AS id", "mode: append, " + input);
    assertThat(lake.onDuckDb(yaml).build().run().outputs())
        .allMatch(output -> output.work().orElseThrow().way() == Work.Way.TOTALS);
    for (String name : outputs.keySet()) {
      assertThat(lake.rows(lake.at(outputs.get(name), name), ALL + " ORDER BY k"))
          .isEqualTo(lake.rows(input, totals + " ORDER BY 1"));
    }
  }
}
