package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** What the server's catalogue says of a table, which need not exist. */
final class MySqlTable {
  /** The type of a column that would make the present time of a NULL. */
  static final String STAMPED = "timestamp not null";

  private static final String NAMED = " WHERE table_schema = ? AND table_name = ?";
  private static final int SECONDS_TO_WAIT = 365 * 86_400;

  private final Connection connection;
  private final String schema;
  private final String name;

  MySqlTable(Connection connection, TableName table) throws SQLException {
    this.connection = connection;
    List<String> parts = table.stored(Identifiers.of(connection));
    String database = parts.size() > 1 ? parts.get(0) : connection.getCatalog();
    if (database == null || parts.size() > 2) {
      throw new SQLException("name its database once: in the URL, or as `database.table`");
    }
    schema = database;
    name = parts.get(parts.size() - 1);
  }

  String schema() {
    return schema;
  }

  private List<String> ask(String query) throws SQLException {
    return JdbcStatements.strings(connection, query, schema, name);
  }

  boolean exists() throws SQLException {
    return !ask("SELECT 1 FROM information_schema.tables" + NAMED).isEmpty();
  }

  /** The same for all the names of one table. */
  String identity() throws SQLException {
    Digest digest = new Digest();
    boolean cased = connection.getMetaData().supportsMixedCaseIdentifiers();
    Stream.of(schema, name)
        .forEach(part -> digest.add(cased ? part : part.toLowerCase(Locale.ROOT)));
    return digest.toString();
  }

  /** A failed run could not take its rows back from any other. */
  void requireTransactions() throws SQLException {
    List<String> engines =
        ask(
            "SELECT coalesce(engine, '') FROM information_schema.tables"
                + NAMED
                + " AND coalesce(engine, '') NOT IN (SELECT engine FROM information_schema.engines WHERE transactions = 'YES')");
    if (!engines.isEmpty()) {
      throw new SQLFeatureNotSupportedException(
          engines.get(0).isEmpty()
              ? "it is a view, whose tables may have no transactions\nwrite to the table behind it"
              : "its engine "
                  + engines.get(0)
                  + " has no transactions\nchange it with `ALTER TABLE … ENGINE = InnoDB`");
    }
  }

  /** Adds what the driver does not tell. It calls an enum {@code CHAR}, and MariaDB's text JSON. */
  List<SqlColumn> complete(List<SqlColumn> columns) throws SQLException {
    Map<String, SqlColumn> named = new LinkedHashMap<>();
    columns.forEach(column -> named.put(column.name(), column));
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT column_name, column_type, is_nullable, extra FROM information_schema.columns"
                + NAMED)) {
      query.setString(1, schema);
      query.setString(2, name);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          String declared = rows.getString(2);
          boolean stamped = declared.startsWith("timestamp") && rows.getString(3).equals("NO");
          boolean generated =
              rows.getString(4).matches("(?:VIRTUAL|STORED|PERSISTENT) GENERATED.*");
          boolean truer = declared.matches("(?s)(?:enum|set|\\w*text|\\w*blob)\\b.*");
          named.computeIfPresent(
              rows.getString(1),
              (unused, column) ->
                  column.as(
                      stamped ? STAMPED : truer ? declared : column.spelledType(), generated));
        }
      }
    }
    return List.copyOf(named.values());
  }

  List<TableName> cascades() throws SQLException {
    String keys =
        """
         FROM information_schema.referential_constraints
        WHERE unique_constraint_schema = ? AND referenced_table_name = ?
          AND delete_rule NOT IN ('RESTRICT', 'NO ACTION')""";
    // No name holds a NUL.
    return ask("SELECT CONCAT(constraint_schema, CHAR(0 USING utf8mb4), table_name)" + keys)
        .stream()
        .map(child -> TableName.exactly(List.of(child.split("\0", -1))))
        .toList();
  }

  /** Waits for other runs that hold this table's name, and keeps it until the connection closes. */
  void lockName() throws SQLException {
    String lock = "SELECT GET_LOCK(?, " + SECONDS_TO_WAIT + ")";
    if (!JdbcStatements.strings(connection, lock, "teckel_" + identity()).contains("1")) {
      throw new SQLException("the wait for another run was ended");
    }
  }

  /** A name to fill the table under. Those of killed runs are dropped, so hold the lock. */
  String standIn() throws SQLException {
    String prefix = "teckel_new_" + identity() + "_";
    Identifiers names = Identifiers.of(connection);
    for (String left :
        JdbcStatements.strings(
            connection,
            "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND table_name LIKE ?",
            schema,
            prefix + "%")) {
      JdbcStatements.execute(
          connection,
          "DROP TABLE IF EXISTS " + TableName.exactly(List.of(schema, left)).sql(names));
    }
    return prefix + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
