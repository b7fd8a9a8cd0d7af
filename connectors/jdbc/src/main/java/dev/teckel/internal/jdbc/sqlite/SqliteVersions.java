package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.jdbc.dialect.TableVersions;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A query's program names the first page of each table and index that it opens. */
final class SqliteVersions extends TableVersions {
  @Override
  public boolean reads(Connection connection, String from, TableName table) throws SQLException {
    List<String> pages =
        JdbcStatements.strings(
            connection,
            "SELECT rootpage FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND rootpage > 0",
            table.name());
    try (Statement statement = connection.createStatement();
        ResultSet program = statement.executeQuery("EXPLAIN SELECT * FROM " + from)) {
      while (program.next()) {
        if (program.getString("opcode").equals("OpenRead")
            && pages.contains(program.getString("p2"))) {
          return true;
        }
      }
    }
    return pages.isEmpty() && super.reads(connection, from, table);
  }
}
