package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.jdbc.dialect.TableWatch;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.internal.jdbc.state.StateTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * Triggers note a change, since SQLite has no version of a table and its rows are slow to read.
 * They go when the table is dropped. A view or a virtual table takes none, and is read.
 */
final class SqliteWatch extends TableWatch {
  private static final List<String> EVENTS = List.of("insert", "update", "delete");

  private final Identifiers names;
  private final String destination;
  private final boolean takesTriggers;

  SqliteWatch(Connection connection, TableName table, String destination) throws SQLException {
    super(connection, table);
    this.destination = destination;
    names = Identifiers.of(connection);
    takesTriggers =
        JdbcStatements.strings(connection, "SELECT type FROM pragma_table_list(?)", table.name())
            .contains("table");
  }

  private String trigger(String event) {
    return "teckel_" + event + "_" + destination;
  }

  @Override
  public String start() throws SQLException {
    stop();
    for (String event : takesTriggers ? EVENTS : List.<String>of()) {
      JdbcStatements.execute(
          connection,
          """
          CREATE TRIGGER %1$s AFTER %2$s ON %3$s BEGIN
            INSERT INTO %4$s (destination, name, content) SELECT '%5$s', '%6$s', ''
            WHERE NOT EXISTS (SELECT 1 FROM %4$s WHERE destination = '%5$s' AND name = '%6$s');
          END"""
              .formatted(
                  names.quoted(trigger(event)),
                  event,
                  sql,
                  StateTable.NAME,
                  destination.replace("'", "''"),
                  CHANGED));
    }
    return super.start();
  }

  @Override
  public void stop() throws SQLException {
    for (String event : EVENTS) {
      JdbcStatements.execute(connection, "DROP TRIGGER IF EXISTS " + names.quoted(trigger(event)));
    }
  }

  private long triggers() throws SQLException {
    List<String> found =
        JdbcStatements.strings(
            connection,
            "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE",
            table.name());
    return EVENTS.stream().map(this::trigger).filter(found::contains).count();
  }

  @Override
  public boolean isSameTable(String identity) throws SQLException {
    return !takesTriggers || triggers() > 0;
  }

  @Override
  public String mark() throws SQLException {
    if (!takesTriggers) {
      return super.mark();
    }
    boolean unchanged =
        triggers() == EVENTS.size()
            && JdbcStatements.strings(
                    connection,
                    "SELECT 1 FROM " + StateTable.NAME + " WHERE destination = ? AND name = ?",
                    destination,
                    CHANGED)
                .isEmpty();
    return unchanged ? columns() : CHANGED;
  }

  @Override
  public String nextMark() throws SQLException {
    return takesTriggers ? columns() : super.mark();
  }
}
