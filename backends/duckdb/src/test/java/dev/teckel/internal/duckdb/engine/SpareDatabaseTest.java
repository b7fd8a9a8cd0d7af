package dev.teckel.internal.duckdb.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.duckdb.sql.JavaFunctions;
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

/** A function in Java, which outlasts its run, tells one database from another. */
class SpareDatabaseTest {
  private static final OptionalLong MEMORY = OptionalLong.of(77 << 20);

  private static final String SPILLING =
      "max(n) FROM (SELECT DISTINCT range AS n FROM range(4000000))";

  private static final String MARK = "teckel_sha";

  private static final String STATE =
      """
      string_agg(fact, chr(10) ORDER BY fact) FROM (
        SELECT concat(name, '=', value) AS fact FROM duckdb_settings()
        UNION ALL SELECT table_name FROM information_schema.tables
        UNION ALL SELECT schema_name FROM duckdb_schemas()
        UNION ALL SELECT sequence_name FROM duckdb_sequences()
        UNION ALL SELECT name FROM duckdb_variables()
        UNION ALL SELECT abs(-1)::VARCHAR
        UNION ALL SELECT sum(memory_usage_bytes)::VARCHAR FROM duckdb_memory())
      """;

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

  /** Each follows a statement that looks harmless. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE t AS FROM range(200000); CREATE VIEW v AS FROM t",
        "CREATE SCHEMA s; CREATE MACRO s.m() AS 1; CREATE MACRO abs(n) AS 0; CREATE SEQUENCE q",
        "CREATE TEMP TABLE t (n INT); SET VARIABLE v = 1; SELECT setseed(0.5)",
        "SET GLOBAL threads = 3; SET GLOBAL memory_limit = '1GB'; SET GLOBAL read_ahead_depth = 0",
        "SET GLOBAL partitioned_write_max_open_files = 1",
        "SET operator_memory_limit = '1MB'; SET enable_profiling = 'no_output'",
        "SET GLOBAL enable_external_file_cache = false; SET GLOBAL temp_directory = 'elsewhere'"
      })
  void theNextRunFindsItAsIfNew(String statements) throws SQLException {
    String fresh;
    try (Database first = marked()) {
      fresh = text(first, STATE);
      first.query("SELECT 1; " + statements + "; SELECT 1", ResultSet::next);
    }
    try (Database second = open("first", MEMORY)) {
      assertThat(isMarked(second)).isTrue();
      assertThat(text(second, STATE)).isEqualTo(fresh);
    }
  }

  @Test
  void aRunCannotChangeASettingThatWouldOutlastIt() {
    try (Database database = open("first", MEMORY)) {
      assertThatThrownBy(() -> database.execute("SET GLOBAL TimeZone = 'Asia/Tokyo'"))
          .hasMessageContaining("locked");
    }
  }

  @Test
  void aRunThatHasEndedHasNoHoldOnIt() throws SQLException {
    Database first = marked();
    first.close();
    try (Database second = open("second", MEMORY)) {
      second.execute("CREATE TABLE t AS SELECT 7 AS n");
      first.cancel();
      first.close();
      assertThatThrownBy(() -> text(first, "n FROM t")).hasMessageContaining("closed");
      assertThat(text(second, "n FROM t")).isEqualTo("7");
      assertThat(isMarked(second)).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "attach",
        "secret",
        "connection",
        "busy",
        "failure",
        "cancel",
        "spill",
        "unwanted"
      })
  void oneThatMayHaveChangedIsClosed(String use) throws SQLException {
    try (Database first = marked()) {
      switch (use) {
        case "attach" -> first.execute("ATTACH ':memory:' AS other");
        case "secret" -> first.execute("CREATE SECRET (TYPE http, BEARER_TOKEN 'word')");
        case "busy" ->
            first.query(
                "SELECT 1",
                rows -> {
                  first.close();
                  return true;
                });
        case "connection" -> first.withConnection(connection -> {});
        case "failure" ->
            assertThatThrownBy(() -> text(first, "error('no')")).hasMessageContaining("no");
        case "cancel" -> first.cancel();
        case "spill" -> text(first, SPILLING);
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
    JavaFunctions.registerFor(MARK, database);
    return database;
  }

  private static boolean isMarked(Database database) throws SQLException {
    return text(database, "count(*) FROM duckdb_functions() WHERE function_name = '" + MARK + "'")
        .equals("1");
  }

  private static String text(Database database, String selected) throws SQLException {
    return database.query("SELECT " + selected, rows -> rows.next() ? rows.getString(1) : "");
  }
}
