package dev.teckel.internal.polars;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.Teckel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the conformance cases cannot ask of every backend. */
class PolarsIT {
  @TempDir private Path folder;

  @Test
  void readsOnlyTheColumnsAndRowGroupsThatAreNeeded() throws Exception {
    Files.createDirectory(folder.resolve("t"));
    parquet("t/1.parquet", "SELECT 1 AS id, 'fine' AS note");
    parquet("t/2.parquet", "SELECT 2 AS id, 'spoilt' AS note");
    Path second = folder.resolve("t/2.parquet");
    Files.writeString(
        second, Files.readString(second, ISO_8859_1).replaceFirst("spoilt", "ÿÿÿÿÿÿ"), ISO_8859_1);

    assertThat(step("t", "select: {from: t, columns: [id]}")).isEqualTo("{\"id\":1}\n{\"id\":2}\n");
    assertThat(step("t", "where: {from: t, filter: id < 2}"))
        .isEqualTo("{\"id\":1,\"note\":\"fine\"}\n");
    assertThatThrownBy(() -> step("t", "where: {from: t, filter: id > 1}"))
        .hasMessageContaining("error[E-X-DATA]: input `t` cannot read `t/2.parquet`");
  }

  @Test
  void readsWhatTheFooterSaysOfBytes() throws Exception {
    String id = "00112233-4455-6677-8899-aabbccddeeff";
    parquet(
        "t.parquet", "SELECT 'a'::BLOB AS b, {'ids': [UUID '" + id + "']} AS s, '[1]'::JSON AS j");

    assertThat(step("t.parquet", "select: {from: t, columns: [b, s, j]}"))
        .isEqualTo("{\"b\":\"YQ==\",\"s\":{\"ids\":[\"" + id + "\"]},\"j\":[1]}\n");
  }

  @Test
  void refusesParquetsIntervals() throws Exception {
    parquet("t.parquet", "SELECT INTERVAL 1 MONTH AS i");

    assertThatThrownBy(() -> step("t.parquet", "select: {from: t, columns: [i]}"))
        .hasMessageContaining(
            "error[E-X-UNSUPPORTED]: input `t` has a column of Parquet's type INTERVAL in `t.parquet`, which this backend cannot read");
  }

  @Test
  void marksTimesAndVariantsInParquet() throws Exception {
    parquet("t.parquet", "SELECT TIME '01:02:03.000004' AS at, '[1]'::JSON AS j, 'x' AS s");
    String columns = "[at, j, s, 'array(struct(s, j, at)) as items', 'map(s, j) as named']";
    run("t.parquet", "select: {from: t, columns: " + columns + "}", "parquet");

    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT typeof(r), to_json(r) FROM '" + folder.resolve("out.parquet") + "' r")) {
      assertThat(row.next()).isTrue();
      assertThat(row.getString(1).replace("\"", ""))
          .isEqualTo(
              "STRUCT(at TIME, j JSON, s VARCHAR, items STRUCT(s VARCHAR, j JSON, at TIME)[],"
                  + " named MAP(VARCHAR, JSON))");
      assertThat(row.getString(2).replace('"', '`'))
          .isEqualTo(
              "{`at`:`01:02:03.000004`,`j`:[1],`s`:`x`,"
                  + "`items`:[{`s`:`x`,`j`:[1],`at`:`01:02:03.000004`}],`named`:{`x`:[1]}}");
    }
  }

  /** It names large strings as the keys, and delta-rs 1.8 then cannot query a Delta table. */
  @Test
  void leavesArrowsSchemaOutOfAFileWithMaps() throws Exception {
    parquet("t.parquet", "SELECT 'x' AS s");
    run("t.parquet", "select: {from: t, columns: ['array(map(s, struct(s))) as maps']}", "parquet");

    assertThat(Files.readString(folder.resolve("out.parquet"), ISO_8859_1))
        .doesNotContain("ARROW:schema");
    assertThat(step("out.parquet", "select: {from: t, columns: [maps]}"))
        .isEqualTo("{\"maps\":[{\"x\":{\"s\":\"x\"}}]}\n");
  }

  @Test
  void keepsAQueryToItsViews() throws Exception {
    parquet("t.parquet", "SELECT 1 AS id");
    String file = "('" + folder.resolve("t.parquet") + "')";

    assertThat(sql("/* one */ (SELECT id AS read_count FROM t)")).isEqualTo("{\"read_count\":1}\n");
    for (String reader : List.of("read_parquet", "READ_PARQUET /* ) */ ", "`read_parquet`")) {
      assertThatThrownBy(() -> sql("SELECT * FROM " + reader + file))
          .hasMessageContaining("error[E-REF-001]")
          .hasMessageContaining("a query sees nothing but its views");
    }
    for (String other : List.of("DROP TABLE t", "SHOW TABLES", "EXPLAIN SELECT 1", "TRUNCATE t")) {
      assertThatThrownBy(() -> sql(other)).hasMessageContaining("not one read-only query");
    }
    assertThatThrownBy(() -> sql("SELECT 1; SELECT 2"))
        .hasMessageContaining("has a query that Polars refuses");
  }

  private void parquet(String name, String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (" + query + ") TO '" + folder.resolve(name) + "' (COMPRESSION uncompressed)");
    }
  }

  private String sql(String query) throws IOException {
    return step("t.parquet", "sql: {dialect: native, views: [t], query: \"" + query + "\"}");
  }

  /** The JSON lines that one step makes of a Parquet input. */
  private String step(String path, String step) throws IOException {
    run(path, step, "json");
    return Files.readString(folder.resolve("out.json"));
  }

  private void run(String path, String step, String format) {
    Teckel.job()
        .document(
            "pipeline.yaml",
            """
            version: "3.0"
            input: [{name: t, format: parquet, path: %s}]
            transformation: [{name: out, %s}]
            output: [{name: out, format: %s, path: out.%3$s, mode: overwrite}]
            """
                .formatted(path, step, format))
        .baseDirectory(folder)
        .backend("polars")
        .backendOptions(Map.of("warm", "true"))
        .build()
        .run();
  }
}
