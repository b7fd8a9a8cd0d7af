package dev.teckel.internal.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The state of one table, as rows of {@value #NAME} in its schema. Where the database allows, that
 * table is there only while it has rows.
 */
public final class StateTable {
  public static final String NAME = "teckel_state";

  private final Connection connection;
  private final JdbcDialect dialect;
  private final TableName table;
  private final String sql;
  private final String destination;

  StateTable(Connection connection, JdbcDialect dialect, TableName of) throws SQLException {
    this.connection = connection;
    this.dialect = dialect;
    Identifiers names = Identifiers.of(connection);
    table = of.sibling(NAME);
    sql = table.sql(names);
    destination = dialect.ownName(names, of);
    dialect.lockState(connection);
  }

  /** Whether a failure is for want of a privilege. */
  static boolean isDenied(SQLException failure) {
    return "42501".equals(failure.getSQLState());
  }

  /** Nothing if no state can be kept here. */
  public Optional<Map<String, String>> read() throws SQLException {
    if (!dialect.exists(connection, table)) {
      return dialect.makesStateTable(connection) ? Optional.of(Map.of()) : Optional.empty();
    }
    try {
      return Optional.of(rows());
    } catch (SQLException failure) {
      if (isDenied(failure)) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private Map<String, String> rows() throws SQLException {
    Map<String, String> state = new TreeMap<>();
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT name, content FROM " + sql + " WHERE destination = ?")) {
      query.setString(1, destination);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          state.put(rows.getString(1), rows.getString(2));
        }
      }
    }
    return state;
  }

  /**
   * Adds or replaces entries, and gives the state before that.
   *
   * @param isNew whether the table was just created, so that any state is that of a dropped one
   */
  Map<String, String> write(Map<String, String> entries, boolean isNew) throws SQLException {
    if (!dialect.exists(connection, table)) {
      JdbcStatements.execute(
          connection,
          "CREATE TABLE "
              + sql
              + " (destination TEXT, name TEXT, content TEXT, PRIMARY KEY (destination, name))");
    }
    if (isNew) {
      update("DELETE FROM " + sql + " WHERE destination = ?", destination);
    }

    Map<String, String> before = rows();
    delete(entries.keySet());
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      update(
          "INSERT INTO " + sql + " (destination, name, content) VALUES (?, ?, ?)",
          destination,
          entry.getKey(),
          entry.getValue());
    }
    return before;
  }

  void remove(Set<String> names) throws SQLException {
    if (!dialect.exists(connection, table)) {
      return;
    }
    delete(names);
    dropIfEmpty(connection, dialect, sql);
  }

  static void dropIfEmpty(Connection connection, JdbcDialect dialect, String sql)
      throws SQLException {
    if (dialect.makesStateTable(connection)
        && JdbcStatements.strings(connection, "SELECT 1 FROM " + sql + " LIMIT 1").isEmpty()) {
      Savepoint emptied = connection.setSavepoint();
      try {
        dialect.dropAtOnce(connection, sql);
      } catch (SQLException anothersOrInUse) {
        connection.rollback(emptied);
      }
    }
  }

  private void delete(Set<String> names) throws SQLException {
    for (String name : names) {
      update("DELETE FROM " + sql + " WHERE destination = ? AND name = ?", destination, name);
    }
  }

  private void update(String statement, String... parameters) throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      for (int i = 0; i < parameters.length; i++) {
        prepared.setString(i + 1, parameters[i]);
      }
      prepared.executeUpdate();
    }
  }
}
