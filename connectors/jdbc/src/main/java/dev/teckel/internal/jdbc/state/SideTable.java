package dev.teckel.internal.jdbc.state;

import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;

/** One of Teckel's own tables, in the schema of an output's table, and that table's rows in it. */
public abstract class SideTable {
  final Connection connection;
  final JdbcDialect dialect;
  final String sql;
  final String destination;
  private final TableName table;

  SideTable(String name, Connection connection, JdbcDialect dialect, TableName of)
      throws SQLException {
    this.connection = connection;
    this.dialect = dialect;
    Identifiers names = Identifiers.of(connection);
    table = of.sibling(name);
    sql = table.sql(names);
    destination = dialect.ownName(names, of);
  }

  public final boolean exists() throws SQLException {
    return dialect.exists(connection, table);
  }

  /**
   * Creates the table unless it exists.
   *
   * @param columns those after {@code destination} and {@code name}, and the primary key
   */
  final void create(String columns) throws SQLException {
    if (!exists()) {
      dialect.createSideTable(connection, sql, columns);
    }
  }

  /** Keeps other runs from dropping the table, until the transaction ends. */
  public final void hold() throws SQLException {
    JdbcStatements.execute(connection, "SELECT 1 FROM " + sql + " LIMIT 0");
  }

  /** A statement whose first parameter is the destination, and whose next ones are these. */
  final PreparedStatement prepare(String statement, String... parameters) throws SQLException {
    PreparedStatement prepared = connection.prepareStatement(statement);
    prepared.setString(1, destination);
    for (int i = 0; i < parameters.length; i++) {
      prepared.setString(i + 2, parameters[i]);
    }
    return prepared;
  }

  final void update(String statement, String... parameters) throws SQLException {
    try (PreparedStatement prepared = prepare(statement, parameters)) {
      prepared.executeUpdate();
    }
  }

  public final void delete(Collection<String> names) throws SQLException {
    try (PreparedStatement delete =
        prepare("DELETE FROM " + sql + " WHERE destination = ? AND name = ?")) {
      for (String name : names) {
        // DuckDB's driver forgets every parameter with each row of a batch.
        delete.setString(1, destination);
        delete.setString(2, name);
        delete.addBatch();
      }
      delete.executeBatch();
    }
  }

  /** Where the database allows, the table is there only while it has rows. */
  public final void dropIfEmpty() throws SQLException {
    if (exists()
        && dialect.makesStateTable(connection)
        && JdbcStatements.strings(connection, "SELECT 1 FROM " + sql + " LIMIT 1").isEmpty()) {
      JdbcStatements.Attempt undo = JdbcStatements.savepoint(connection);
      try {
        dialect.dropAtOnce(connection, sql);
      } catch (SQLException anothersOrInUse) {
        undo.run();
      }
    }
  }
}
