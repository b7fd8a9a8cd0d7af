package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
