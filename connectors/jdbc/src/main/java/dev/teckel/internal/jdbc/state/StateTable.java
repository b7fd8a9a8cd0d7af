package dev.teckel.internal.jdbc.state;

import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The state of one table, as rows of {@value #NAME} in its schema. */
public final class StateTable extends SideTable {
  public static final String NAME = "teckel_state";

  public StateTable(Connection connection, JdbcDialect dialect, TableName of) throws SQLException {
    super(NAME, connection, dialect, of);
    dialect.lockState(connection);
  }

  public void create() throws SQLException {
    create("content TEXT, PRIMARY KEY (destination, name)");
  }

  /** Nothing if no state can be kept here. */
  public Optional<Map<String, String>> read() throws SQLException {
    if (!exists()) {
      return dialect.makesStateTable(connection) ? Optional.of(Map.of()) : Optional.empty();
    }
    try {
      return Optional.of(rows());
    } catch (SQLException failure) {
      if (JdbcStatements.isDenied(failure)) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private Map<String, String> rows() throws SQLException {
    Map<String, String> state = new TreeMap<>();
    try (PreparedStatement query =
            prepare("SELECT name, content FROM " + sql + " WHERE destination = ?");
        ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        state.put(rows.getString(1), rows.getString(2));
      }
    }
    return state;
  }

  /**
   * Adds or replaces entries, and gives the state before that.
   *
   * @param isNew whether the table was just created, so that any state is that of a dropped one
   */
  public Map<String, String> write(Map<String, String> entries, boolean isNew) throws SQLException {
    create();
    if (isNew) {
      update("DELETE FROM " + sql + " WHERE destination = ?");
    }
    Map<String, String> before = rows();
    delete(entries.keySet());
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      update(
          "INSERT INTO " + sql + " (destination, name, content) VALUES (?, ?, ?)",
          entry.getKey(),
          entry.getValue());
    }
    return before;
  }
}
