package dev.teckel.internal.duckdb.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.duckdb.engine.Profiling;
import dev.teckel.internal.files.read.dataset.Dataset;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScanCountsTest {
  private static final String ROW = "a," + "x".repeat(100) + "\n";
  private static final int ROWS = 12_000;

  @TempDir Path base;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | SELECT count(*) FROM (%s)
          7 | SELECT count(*) FROM (%s) WHERE c0 = 'b'
          1 | SELECT c0 FROM (%s) ORDER BY c1 LIMIT 1
          1 | SELECT count(*) FROM (%s) JOIN (VALUES ('a'), ('b')) AS v(k) ON k = c0
          """)
  void aScanThatGivesOtherRowsThanWereCountedFails(int files, String query) throws Exception {
    Folder folder = new Folder(base);
    Dataset dataset = open(folder, files);
    run(dataset, query);

    folder.write("t/p=0/part.csv", ROW.repeat(ROWS - 1));
    assertThatThrownBy(() -> run(dataset, query))
        .hasMessageContaining(
            "input `t` has " + files * ROWS + " rows, but DuckDB read " + (files * ROWS - 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM (%s LIMIT 1)",
        "SELECT count(*) FROM (%s) WHERE c2 = 1",
        "SELECT count(*) FROM (%s) JOIN (SELECT 'a' AS k WHERE random() > 2) ON k = c0"
      })
  void aScanMayEndEarly(String query) throws Exception {
    assertThat(Long.parseLong(run(open(new Folder(base), 3), query))).isLessThanOrEqualTo(ROWS);
  }

  @Test
  void aSmallFileNeedsNoProfile() {
    Folder folder = new Folder(base);
    folder.write("t.csv", ROW.repeat(100));
    assertThat(new ScanCounts(List.of(folder.open("csv", "t.csv"))).needProfile()).isFalse();
  }

  private static Dataset open(Folder folder, int files) {
    for (int i = 0; i < files; i++) {
      folder.write("t/p=" + i + "/part.csv", ROW.repeat(ROWS));
    }
    return folder.open("csv", "t", "inferSchema=true");
  }

  private String run(Dataset dataset, String query) throws SQLException {
    return Folder.DATABASE
        .profiling(
            new Profiling(base, new ScanCounts(List.of(dataset))::require),
            () -> Folder.query(query.formatted(Folder.selectAll(dataset, false))))
        .get(0)
        .get(0);
  }
}
