package dev.teckel.internal.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuckDbOutputsTest {
  private static final Origin ORIGIN = new Origin("t", Span.NONE);
  private static Database database;
  private static DuckDbOutputs outputs;
  private static RunContext context;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path spill) {
    database = new Database(spill, OptionalLong.empty(), OptionalInt.empty());
    context = new RunContext(spill);
    outputs = new DuckDbOutputs(database, context);
  }

  @AfterAll
  static void stop() {
    database.close();
  }

  @BeforeEach
  void forgetWarnings() {
    context.reported().clear();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
          """
      double ¦ 'nan' ¦ NaN ¦ "NaN"
      float ¦ '-inf' ¦ -Infinity ¦ "-Infinity"
      float ¦ 0.1 ¦ 0.1 ¦ 0.1
      double ¦ 5 ¦ 5.0 ¦ 5.0
      decimal(10,2) ¦ 1.5 ¦ 1.50 ¦ 1.50
      decimal(2,2) ¦ -0.5 ¦ -0.50 ¦ -0.50
      boolean ¦ true ¦ true ¦ true
      string ¦ '#1 \\' ¦ #1 \\ ¦ "#1 \\\\"
      string ¦ '' ¦ "" ¦ ""
      binary ¦ 'a\\x00\\xFF' ¦ YQD/ ¦ "YQD/"
      date ¦ '2024-03-01' ¦ 2024-03-01 ¦ "2024-03-01"
      date ¦ '0002-11-28 (BC)' ¦ -0001-11-28 ¦ "-0001-11-28"
      time ¦ '10:30:00.5' ¦ 10:30:00.5 ¦ "10:30:00.5"
      timestamp ¦ '2024-03-01 10:30:00.25+01' ¦ 2024-03-01T09:30:00.25Z ¦ "2024-03-01T09:30:00.25Z"
      timestamp ¦ 'infinity' ¦ infinity ¦ "infinity"
      timestamp_ntz ¦ '2024-03-01 10:30:00' ¦ 2024-03-01T10:30:00 ¦ "2024-03-01T10:30:00"
      variant ¦ '{"a":1.50}' ¦ "{""a"":1.50}" ¦ {"a":1.50}
      array<long> ¦ [1, NULL] ¦ "[1,null]" ¦ [1,null]
      array<double> ¦ [] ¦ [] ¦ []
      array<array<double>> ¦ [['nan'], NULL] ¦ "[[""NaN""],null]" ¦ [["NaN"],null]
      map<date,float> ¦ map{'2024-03-01': NULL} ¦ "{""2024-03-01"":null}" ¦ {"2024-03-01":null}
      struct<k:long,K:date> ¦ row(1, NULL) ¦ "{""k"":1,""K"":null}" ¦ {"k":1,"K":null}
      """)
  void spellsEachType(String type, String value, String csv, String json) throws Exception {
    String rows = "(1, " + value + "), (2, NULL)";
    assertThat(text("out.csv", "id long, v " + type, rows)).isEqualTo("1," + csv + "\n2,\n");
    assertThat(text("out.json", "id long, v " + type, rows))
        .isEqualTo("{\"id\":1,\"v\":" + json + "}\n{\"id\":2,\"v\":null}\n");
  }

  @Test
  void keepsNamesThatDifferOnlyInCase() throws Exception {
    String schema = "k long, K long, `a,\"b` long";
    assertThat(text("out.csv", schema, "(1, 2, 3)", "header", "true"))
        .isEqualTo("k,K,\"a,\"\"b\"\n1,2,3\n");
    assertThat(text("out.json", schema, "(1, 2, 3)"))
        .isEqualTo("{\"k\":1,\"K\":2,\"a,\\\"b\":3}\n");
    assertThatThrownBy(() -> write("out.parquet", schema, "(1, 2, 3)"))
        .hasMessage(
            """
        error[E-NAME-003]: output `t` has the columns `k` and `K`, which its format cannot tell apart
          = help: rename one of them""");
  }

  @Test
  void obeysTheCsvOptions() throws Exception {
    assertThat(
            text(
                "a.csv",
                "a string, b string",
                "('NA', NULL), ('it''s \\', ''), ('x|', 'y')",
                "sep",
                "||",
                "quote",
                "'",
                "escape",
                "\\",
                "nullValue",
                "NA",
                "lineSep",
                "\r\n"))
        .isEqualTo("'NA'||NA\r\n'it\\'s \\\\'||''\r\n'x|'||y\r\n");
    assertThat(text("b.csv", "a long, b string", "(1, NULL)", "quoteAll", "true", "header", "true"))
        .isEqualTo("\"a\",\"b\"\n\"1\",\n");
    assertThat(text("c.csv", "a double, b long", "(1.5, 0)", "sep", ".", "nullValue", "0"))
        .isEqualTo("\"1.5\".\"0\"\n");
  }

  @Test
  void formatsDatesByJavaPatterns() throws Exception {
    assertThat(
            text(
                "out.csv",
                "d date, t timestamp",
                "('2024-03-01', '2024-03-01 15:04:05.678')",
                "dateFormat",
                "MMM d, yyyy",
                "timestampFormat",
                "h 'o''clock' a ss.SSS% XXX"))
        .isEqualTo("\"Mar 1, 2024\",3 o'clock PM 05.678% Z\n");
  }

  @Test
  void leavesOutNullFieldsButNotNullElements() throws Exception {
    DataType type =
        TypeParser.type("struct<a:long,b:array<long>,c:map<string,long>,d:struct<e:long>>", ORIGIN);
    String value =
        "CAST(row(NULL, [NULL], map{'x': NULL}, row(NULL)) AS " + PhysicalTypes.of(type) + ")";
    String json =
        database.query(
            "SELECT " + DuckDbText.jsonOf(value, type, true),
            rows -> rows.next() ? rows.getString(1) : "");
    assertThat(json).isEqualTo("{\"b\":[null],\"c\":{\"x\":null},\"d\":{}}");
  }

  @Test
  void writesNoBlankLineForANullInOneColumn() throws Exception {
    assertThat(text("holes.csv", "a long", "(NULL), (1)")).isEqualTo("\"\"\n1\n");
  }

  @Test
  void keepsPartitionValuesInsideTheFolder() throws Exception {
    assertThat(
            write(
                "csv",
                "id long, k string",
                "(1, '../../x'), (2, NULL), (3, '__HIVE_DEFAULT_PARTITION__')",
                "partitionBy",
                "K"))
        .isEqualTo(3);
    assertThat(files())
        .containsExactly(
            "csv/k=%5F_HIVE_DEFAULT_PARTITION__/part-0.csv",
            "csv/k=..%2F..%2Fx/part-0.csv", "csv/k=__HIVE_DEFAULT_PARTITION__/part-0.csv");
  }

  @ParameterizedTest
  @CsvSource({"date", "long", "byte", "boolean"})
  void namesPartitionsAsItWritesTheirValues(String type) throws Exception {
    Random random = new Random(17);
    List<String> values = new ArrayList<>(List.of("NULL"));
    if (type.equals("date")) {
      values.addAll(List.of("DATE 'infinity'", "DATE '-infinity'", "DATE '0001-01-01' - 1"));
    }
    for (int i = 0; i < 20; i++) {
      values.add(
          switch (type) {
            case "date" -> "DATE '0001-01-01' + " + (random.nextInt() >> random.nextInt(4, 24));
            case "long" -> Long.toString(random.nextLong() >> random.nextInt(64));
            default -> Integer.toString(random.nextInt(-3, 3));
          });
    }
    // A string that looks like DuckDB's early dates stays as it is.
    String rows =
        values.stream()
            .map(value -> "('0044-03-15 (BC)', " + value + ", " + value + ")")
            .collect(Collectors.joining(", "));
    write("csv", "s string, k " + type + ", v " + type, rows, "partitionBy", "s,k");

    assertThat(files()).hasSizeGreaterThan(2);
    for (String file : files()) {
      String value = Files.readAllLines(folder.resolve(file)).get(0);
      assertThat(file)
          .isEqualTo(
              "csv/s=0044-03-15%20%28BC%29/k="
                  + (value.equals("\"\"") ? "__HIVE_DEFAULT_PARTITION__" : value)
                  + "/part-0.csv");
    }
  }

  @Test
  void writesTheColumnsOfAnEmptyPartitionedResult() throws Exception {
    StructType schema = TypeParser.schema("id long, k string", ORIGIN);
    assertThat(
            outputs.write(
                "SELECT 1::BIGINT c0, 'a' c1 WHERE false",
                schema,
                output("csv", "partitionBy", "k", "header", "true")))
        .isZero();
    assertThat(folder.resolve("csv/k=__HIVE_DEFAULT_PARTITION__/part-0.csv")).hasContent("id\n");
  }

  @Test
  void keepsTheOrderOfManyRows() throws Exception {
    StructType schema = TypeParser.schema("id long", ORIGIN);
    assertThat(
            outputs.write(
                "SELECT range c0 FROM range(300000) ORDER BY c0 DESC", schema, output("out.csv")))
        .isEqualTo(300_000);
    assertThat(Files.readAllLines(folder.resolve("out.csv")).stream().map(Long::valueOf).toList())
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void joinsPiecesOfWhichOnlySomeCanHoldNull() throws Exception {
    StructType schema = TypeParser.schema("id long, tags array<long>", ORIGIN);
    List<String> pieces =
        List.of("1 c0, [1] c1", "NULL c0, NULL c1", "3 c0, [3] c1 WHERE false", "4 c0, [4] c1");
    FilePieces file = new FilePieces(pieces.size());
    for (String piece : pieces) {
      outputs.write(
          "SELECT " + piece, schema, output("out.parquet"), DuckDbOutputs.Holding.USUAL, file);
    }
    String rows =
        database.query(
            "SELECT list((id, tags) ORDER BY file_row_number)::VARCHAR FROM "
                + SqlQuoting.string(folder.resolve("out.parquet").toString()),
            result -> result.next() ? result.getString(1) : "");
    assertThat(rows).isEqualTo("[(1, [1]), (NULL, NULL), (4, [4])]");
  }

  @Test
  void tellsAFailedWriteFromAFailedQuery() {
    assertThatThrownBy(
            () -> write("json", "id long, k string", "(1, repeat('x', 300))", "partitionBy", "k"))
        .hasMessageStartingWith(
            "error[E-X-PATH]: output `t` cannot be written to `"
                + folder.resolve("json")
                + "`: file name too long");
    assertThatThrownBy(() -> write("out.csv", "id long", "(error('guard'))"))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("guard");
  }

  private String text(String name, String schema, String rows, String... options) throws Exception {
    write(name, schema, rows, options);
    return Files.readString(folder.resolve(name));
  }

  private long write(String name, String ddl, String rows, String... options) throws SQLException {
    StructType schema = TypeParser.schema(ddl, ORIGIN);
    String columns =
        IntStream.range(0, schema.fields().size())
            .mapToObj(
                i ->
                    "CAST(col"
                        + i
                        + " AS "
                        + PhysicalTypes.of(schema.fields().get(i).type())
                        + ") AS c"
                        + i)
            .collect(Collectors.joining(", "));
    return outputs.write(
        "SELECT " + columns + " FROM (VALUES " + rows + ")", schema, output(name, options));
  }

  /** The name, or its extension, is the format. */
  private OutputSource output(String name, String... pairs) {
    Map<String, String> options = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      options.put(pairs[i], pairs[i + 1]);
    }
    return new OutputSource(
        ORIGIN,
        name.substring(name.indexOf('.') + 1),
        folder.resolve(name).toString(),
        WriteMode.ERROR,
        options,
        AssetMetadata.NONE);
  }

  private List<String> files() throws IOException {
    return Disk.files(folder).keySet().stream()
        .map(file -> folder.relativize(file).toString())
        .toList();
  }
}
