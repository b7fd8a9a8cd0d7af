package dev.teckel.internal.duckdb.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.duckdb.sql.SqlQuoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A macro that a query makes behind the back of {@link Database} tells one database from another.
 */
class SpareDatabaseTest {
  private static final OptionalLong MEMORY = OptionalLong.of(77 << 20);

  private static final String SPILLING =
      "max(n) FROM (SELECT DISTINCT range AS n FROM range(4000000))";

  @TempDir Path folder;

  @BeforeEach
  void wantOne() {
    System.setProperty(SpareDatabase.WANTED, "true");
  }

  @AfterEach
  void leaveNone() {
    System.clearProperty(SpareDatabase.WANTED);
    open("last", OptionalLong.empty()).close();
  }

  @Test
  void theNextRunWithTheSameSettingsTakesIt() throws SQLException {
    try (Database first = marked()) {
      first.execute(
          "COPY (FROM range(9)) TO " + SqlQuoting.string(folder.resolve("a.csv").toString()));
    }
    try (Database second = open("second", MEMORY)) {
      assertThat(isMarked(second)).isTrue();
    }
    try (Database third = open("third", OptionalLong.of(78 << 20))) {
      assertThat(isMarked(third)).isFalse();
    }
  }

  @Test
  void itRemembersNothingOfAParquetFile() throws SQLException, IOException {
    Path file = folder.resolve("t.parquet");
    String path = SqlQuoting.string(file.toString());
    for (int value = 1; value <= 2; value++) {
      try (Database database = value == 1 ? marked() : open("second", MEMORY)) {
        database.execute("COPY (SELECT " + value + " AS n) TO " + path + " (USE_TMP_FILE false)");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(text(database, "n FROM read_parquet(" + path + ")"))
            .isEqualTo(Integer.toString(value));
        assertThat(isMarked(database)).isTrue();
      }
    }
  }

  @Test
  void itSpillsToTheFolderOfItsNewRun() throws SQLException {
    marked().close();
    try (Database second = open("second", MEMORY)) {
      assertThat(text(second, SPILLING)).isEqualTo("3999999");
      assertThat(isMarked(second)).isTrue();
      assertThat(folder.resolve("second")).isDirectory();
      assertThat(folder.resolve("first")).doesNotExist();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "connection", "failure", "cancel", "spill", "own", "unwanted"})
  void oneThatMayHaveChangedIsClosed(String use) throws SQLException {
    try (Database first = marked()) {
      switch (use) {
        case "table" -> first.execute("CREATE TABLE t (n INT)");
        case "connection" -> first.withConnection(connection -> {});
        case "failure" ->
            assertThatThrownBy(() -> text(first, "error('no')")).hasMessageContaining("no");
        case "cancel" -> first.cancel();
        case "spill" -> text(first, SPILLING);
        case "own" -> first.keepToThisRun();
        default -> System.clearProperty(SpareDatabase.WANTED);
      }
    }
    try (Database second = open("second", MEMORY)) {
      assertThat(isMarked(second)).isFalse();
    }
  }

  private Database open(String spill, OptionalLong memory) {
    return new Database(folder.resolve(spill), memory, OptionalInt.of(1));
  }

  private Database marked() throws SQLException {
    Database database = open("first", MEMORY);
    database.query("CREATE MACRO mark() AS 1; SELECT 1", ResultSet::next);
    return database;
  }

  private static boolean isMarked(Database database) throws SQLException {
    return text(database, "count(*) FROM duckdb_functions() WHERE function_name = 'mark'")
        .equals("1");
  }

  private static String text(Database database, String selected) throws SQLException {
    return database.query("SELECT " + selected, rows -> rows.next() ? rows.getString(1) : "");
  }
}
