package dev.teckel.internal.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs single statements, in the same way on any database. */
final class JdbcStatements {
  private JdbcStatements() {}

  interface Attempt {
    void run() throws SQLException;
  }

  /** Does what a driver need not support, or a broken connection need not manage. */
  static void tryTo(Attempt attempt) {
    try {
      attempt.run();
    } catch (SQLException dispensable) {
      // Whatever matters fails again in the next statement.
    }
  }

  static Statement statement(Connection connection) throws SQLException {
    Statement statement = connection.createStatement();
    tryTo(() -> statement.setEscapeProcessing(false));
    return statement;
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = statement(connection)) {
      statement.execute(sql);
    }
  }

  static List<String> strings(Connection connection, String query, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      List<String> values = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
      return values;
    }
  }
}
