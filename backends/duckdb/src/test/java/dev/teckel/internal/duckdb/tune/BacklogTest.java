package dev.teckel.internal.duckdb.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.type.SimpleType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacklogTest {
  private static final long GIBIBYTE = 1 << 30;

  @TempDir Path folder;

  @Test
  void theLengthOfAFileDoesNotRaiseTheLimit() {
    assertThat(Backlog.limit(scan(Storage.Csv.CANONICAL, 1, 1L << 30), 2)).hasValue(GIBIBYTE / 2);
  }

  @Test
  void eachThreadHasRoomForOneOfManyFiles() {
    assertThat(Backlog.limit(scan(Storage.Csv.CANONICAL, 50, 1 << 20), 2)).hasValue(4 * GIBIBYTE);
  }

  @Test
  void eachThreadHasRoomForARowGroup() throws SQLException {
    write("(FROM range(600000))");
    Plan scan = scan(new Storage.Parquet(), 1, 600_000);

    assertThat(Backlog.limit(scan, 6)).hasValue(2 * GIBIBYTE);
  }

  @Test
  void longValuesGetMoreRoom() throws SQLException {
    write("(SELECT repeat('x', 20000) || range FROM range(1000))");
    Plan scan = scan(new Storage.Parquet(), 1, 1000);

    assertThat(Backlog.limit(scan, 2).orElseThrow()).isGreaterThan(GIBIBYTE);
  }

  @Test
  void aSortKeepsAllItsMemory() {
    Plan scan = scan(Storage.Csv.CANONICAL, 1, 1);
    List<SortKey> keys = List.of(SortKey.ascending(scan.outputs().get(0)));

    assertThat(Backlog.limit(new Plan.Sort(scan, keys, Optional.empty()), 2)).isEmpty();
  }

  private void write(String query) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY %s TO '%s' (FORMAT parquet, ROW_GROUP_SIZE 262144)"
              .formatted(query, folder.resolve("t")));
    }
  }

  private Plan scan(Storage storage, int files, long rows) {
    Origin origin = new Origin("t", Span.NONE);
    DataFile file = new DataFile(folder.resolve("t"), "t", rows, 0, Set.of(), Map.of());
    FileGroup group =
        new FileGroup(
            storage,
            List.of(StoredColumn.text("n", SimpleType.LONG, Optional.of("n"))),
            Collections.nCopies(files, file));
    Dataset dataset = new Dataset(origin, TypeParser.schema("n long", origin), List.of(group));
    return new Plan.Scan(
        new ScannedFiles(dataset), Map.of(new Symbol(SimpleType.LONG), 0), Optional.empty());
  }
}
