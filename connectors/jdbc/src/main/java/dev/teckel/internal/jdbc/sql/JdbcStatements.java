package dev.teckel.internal.jdbc.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs single statements, in the same way on any database. */
public final class JdbcStatements {
  private JdbcStatements() {}

  public interface Attempt {
    void run() throws SQLException;
  }

  /** Does what a driver need not support, or a broken connection need not manage. */
  public static void tryTo(Attempt attempt) {
    try {
      attempt.run();
    } catch (SQLException dispensable) {
      // Whatever matters fails again in the next statement.
    }
  }

  public static Statement statement(Connection connection) throws SQLException {
    Statement statement = connection.createStatement();
    tryTo(() -> statement.setEscapeProcessing(false));
    return statement;
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = statement(connection)) {
      statement.execute(sql);
    }
  }

  /** Gives the number of rows that a statement changes. */
  public static long update(Connection connection, String sql) throws SQLException {
    try (Statement statement = statement(connection)) {
      return statement.executeLargeUpdate(sql);
    }
  }

  public static List<String> strings(Connection connection, String query, String... parameters)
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

  /** Whether a failure is for want of a privilege. */
  public static boolean isDenied(SQLException failure) {
    // MySQL has one state for this and for bad syntax.
    return "42501".equals(failure.getSQLState())
        || ("42000".equals(failure.getSQLState())
            && Set.of(1044, 1142, 1143).contains(failure.getErrorCode()));
  }

  /** Gives what takes the transaction back to this point, where the database has savepoints. */
  public static Attempt savepoint(Connection connection) throws SQLException {
    if (!connection.getMetaData().supportsSavepoints()) {
      return () -> {};
    }
    Savepoint point = connection.setSavepoint();
    return () -> connection.rollback(point);
  }
}
