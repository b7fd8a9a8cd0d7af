package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.dialect.RowLoader;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Fills a table of SQLite. */
final class SqliteLoader {
  private static final List<String> GUARDS =
      List.of("TRIGGER teckel_insert", "TRIGGER teckel_update", "TABLE temp.upserted_keys");

  private SqliteLoader() {}

  static void load(JdbcDialect dialect, Connection connection, Load load)
      throws SQLException, IOException {
    boolean guarded = !load.keys().isEmpty() && guardKeys(connection, load);
    new RowLoader(dialect, connection, load)
        .insert(load.insert() + (load.keys().isEmpty() ? "" : load.onConflict()));
    for (String guard : guarded ? GUARDS : List.<String>of()) {
      JdbcStatements.execute(connection, "DROP " + guard);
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
    String stored =
        load.keys().stream()
            .map(key -> "new." + load.names().quoted(key))
            .collect(Collectors.joining(", "));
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
