package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells whether a table has changed since a run's inputs read it, by comparing its rows in their
 * snapshot with those that the writing transaction finds.
 */
public class TableVersions {
  /**
   * The version of a table of one login in the snapshot of another, or of the same, if that has
   * read it.
   *
   * @param onlyAdds whether the run changes no row, so that only a new one matters
   */
  public Optional<String> seenBy(
      JdbcDatabase source, JdbcDatabase target, TableName table, boolean onlyAdds)
      throws SQLException, IOException {
    if (!source.login().url().equals(target.login().url())) {
      return Optional.empty();
    }
    return source.read(
        connection -> {
          for (String from : source.inputs()) {
            if (source.dialect().exists(connection, table) && reads(connection, from, table)) {
              return Optional.of(of(connection, table, onlyAdds));
            }
          }
          return Optional.empty();
        });
  }

  /** Whether an input reads a table. Plain JDBC can only look for its name. */
  public boolean reads(Connection connection, String from, TableName table) throws SQLException {
    return mentions(from, table.name());
  }

  public static boolean mentions(String sql, String name) {
    return Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)").matcher(sql).find();
  }

  /** The version that the writing transaction finds, and that stays if the database can tell. */
  public String lock(Connection connection, TableName table, boolean onlyAdds) throws SQLException {
    return of(connection, table, onlyAdds);
  }

  public static String of(Connection connection, TableName table, boolean onlyAdds)
      throws SQLException {
    String query =
        "SELECT "
            + (onlyAdds ? "count(*)" : "*")
            + " FROM "
            + table.sql(Identifiers.of(connection));
    long sum = 0;
    try (Statement statement = JdbcStatements.statement(connection);
        ResultSet rows = statement.executeQuery(query)) {
      int width = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        Digest row = new Digest();
        for (int i = 1; i <= width; i++) {
          Object value = rows.getObject(i);
          row.add(
              value == null
                  ? ""
                  : "="
                      + (value instanceof byte[] bytes
                          ? HexFormat.of().formatHex(bytes)
                          : rows.getString(i)));
        }
        sum += row.value();
      }
    }
    return Long.toString(sum);
  }
}
