package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the engine is sent, where that decides the cost of a run. */
class GeneratedSqlTest {
  @TempDir Path folder;

  private String sql(String rest) throws IOException {
    Files.writeString(folder.resolve("t.csv"), "id,day,note\n1,2024-01-05,x\n");
    String yaml =
"""
version: "3.0"
input:
  - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
"""
            + rest;
    return Teckel.job().document("p.yaml", yaml).baseDirectory(folder).build().explainSql();
  }

  @Test
  void rowWiseStepsAreOneQueryWithoutSortOrGuard() throws IOException {
    assertThat(
            sql(
"""
transformation:
  - {name: w, where: {from: t, filter: "day >= '2024-01-01' AND id > '0'"}}
  - {name: l, limit: {from: w, count: 5}}
output:
  - {name: l, format: csv, path: out.csv}
"""))
        .containsOnlyOnce("read_csv")
        .contains("DATE '2024-01-01'")
        .doesNotContain("CREATE TABLE", "ORDER BY", "row_number", "error(");
  }

  @Test
  void aSharedAssetIsStoredWithTheColumnsOfAllItsReaders() throws IOException {
    assertThat(
            sql(
"""
transformation:
  - {name: a, select: {from: t, columns: [id]}}
  - {name: b, select: {from: t, columns: [day]}}
output:
  - {name: a, format: csv, path: a.csv}
  - {name: b, format: csv, path: b.csv}
"""))
        .containsOnlyOnce("read_csv")
        .contains("CREATE TABLE", "f0 AS c0, f1 AS c1 FROM read_csv");
  }

  @Test
  void windowsOverOnePartitioningAreOneOperator() throws IOException {
    String sql =
        sql(
"""
transformation:
  - {name: a, window: {from: t, partitionBy: [day], orderBy: [id], functions: [{expression: "rank()", alias: r}]}}
  - {name: b, addColumns: {from: a, columns: [{name: first, expression: "r = 1"}]}}
  - {name: c, window: {from: b, partitionBy: [day], orderBy: [id], functions: [{expression: "max(note)", alias: m}]}}
output:
  - {name: c, format: csv, path: out.csv}
""");
    assertThat(sql.lines().filter(line -> line.contains(" OVER ")))
        .singleElement()
        .asString()
        .contains("rank()", "max(");
  }

  @Test
  void aJsonScanBuildsOnlyTheNestedFieldsInUse() throws IOException {
    Files.writeString(
        folder.resolve("j.json"),
        """
        {"who": {"id": 1, "home": {"city": "x", "land": "y"}}, "items": [{"sku": "a", "price": 2}]}
        """);
    assertThat(
            sql(
"""
  - {name: j, format: json, path: j.json}
transformation:
  - {name: e, select: {from: j, columns: [who, "explode(items) as item"]}}
  - {name: s, select: {from: e, columns: [who.home.land, item.price]}}
output:
  - {name: s, format: csv, path: out.csv}
"""))
        .contains("STRUCT(\"home\" STRUCT(\"land\" VARCHAR))", "STRUCT(\"price\" BIGINT)[]");
  }

  @Test
  void theSmallerSideOfAJoinIsHeldAlsoWhereTheLargerIsText() throws Exception {
    Files.writeString(folder.resolve("big.csv"), "k\n" + "1\n".repeat(50_000));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (FROM range(1000)) TO '" + folder.resolve("small.parquet") + "'");
      String sql =
          sql(
"""
  - {name: big, format: csv, path: big.csv, options: {header: true, inferSchema: true}}
  - {name: small, format: parquet, path: small.parquet}
transformation:
  - {name: j, join: {left: small, right: [{name: big, type: inner, on: ["big.k = small.range"]}]}}
output:
  - {name: j, format: csv, path: out.csv}
""");
      try (ResultSet plan = statement.executeQuery("EXPLAIN (FORMAT json) " + sql)) {
        plan.next();
        // The side that is held comes second.
        assertThat(plan.getString(2)).containsSubsequence("HASH_JOIN", "READ_CSV", "READ_PARQUET");
      }
    }
  }
}
