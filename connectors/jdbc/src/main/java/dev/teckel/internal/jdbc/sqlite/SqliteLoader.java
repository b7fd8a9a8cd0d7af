package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.dialect.RowLoader;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;

/** Fills a table of SQLite. */
final class SqliteLoader {
  private static final List<String> GUARDS =
      List.of("TRIGGER teckel_insert", "TRIGGER teckel_update", "TABLE temp.upserted_keys");

  /**
   * A batch saves no round trip here, and a large one would outlast the rows that are read ahead.
   */
  private static final int BATCH_ROWS = 100;

  private SqliteLoader() {}

  static void load(JdbcDialect dialect, Connection connection, Load load)
      throws SQLException, IOException {
    for (String key : load.keys()) {
      requireUsualTimes(connection, load, key);
    }
    boolean guarded = !load.keys().isEmpty() && guardKeys(connection, load);
    // The guard sees only a row that is updated.
    String onlyKeys =
        guarded
            ? "UPDATE SET " + load.names().each(load.keys(), key -> key + " = " + key, ", ")
            : "NOTHING";
    new RowLoader(dialect, connection, load)
        .insert(load.insert() + load.onConflict(onlyKeys), BATCH_ROWS);
    for (String guard : guarded ? GUARDS : List.<String>of()) {
      JdbcStatements.execute(connection, "DROP " + guard);
    }
  }

  /** A time is text here, so a key that the table spells in another way would be there twice. */
  private static void requireUsualTimes(Connection connection, Load load, String key)
      throws SQLException {
    DataType type = load.types().get(load.columnNames().indexOf(key));
    if (!type.isDateOrTimestamp() && type != SimpleType.TIME) {
      return;
    }
    String usual =
        type == SimpleType.DATE
            ? "2024-03-01"
            : type == SimpleType.TIME ? "10:30:00" : "2024-03-01 10:30:00";
    List<String> other =
        JdbcStatements.strings(
            connection,
            """
            SELECT %2$s FROM %1$s WHERE %2$s NOT GLOB '%3$s'
              AND (%2$s NOT GLOB '%3$s.*[1-9]' OR %2$s GLOB '%3$s.*[^0-9]*') LIMIT 1"""
                .formatted(
                    load.table(), load.names().quoted(key), usual.replaceAll("\\d", "[0-9]")));
    if (!other.isEmpty()) {
      throw new SQLDataException(
          "its key `%s` holds %s, which no upserted value would match\nrespell the table's keys like `%s`, with no zero at the end of a fraction"
              .formatted(key, InputProblems.excerpt(other.get(0)), usual));
    }
  }

  /**
   * Under a collation such as {@code NOCASE}, two keys that differ may meet in one row, and the
   * later would replace the earlier. Triggers then make a row that is touched twice a failure.
   */
  private static boolean guardKeys(Connection connection, Load load) throws SQLException {
    String collated =
        """
        SELECT 1 FROM sqlite_master t, pragma_index_list(t.name) i, pragma_index_xinfo(i.name) c
        WHERE t.type = 'table' AND i."unique" AND upper(c.coll) <> 'BINARY'
          AND t.name = ? COLLATE NOCASE""";
    if (JdbcStatements.strings(connection, collated, load.name()).isEmpty()) {
      return false;
    }
    String keys = load.names().list(load.keys());
    String stored = load.names().each(load.keys(), key -> "new." + key, ", ");
    JdbcStatements.execute(
        connection, "CREATE TEMP TABLE upserted_keys (%1$s, UNIQUE (%1$s))".formatted(keys));
    for (String event : List.of("insert", "update")) {
      JdbcStatements.execute(
          connection,
          "CREATE TEMP TRIGGER teckel_%1$s AFTER %1$s ON %2$s BEGIN INSERT INTO upserted_keys VALUES (%3$s); END"
              .formatted(event, load.table(), stored));
    }
    return true;
  }
}
