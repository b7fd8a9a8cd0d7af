package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.parquet.PlainParquet;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.QueryText;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Streams the rows of a selection to a Parquet file. */
final class MySqlRows {
  /** The driver holds so many rows at once, and a part costs no round trip. */
  private static final int MOST_AT_ONCE = 500;

  private MySqlRows() {}

  static Splits fetch(
      Connection connection,
      JdbcSelection selection,
      boolean zeroDatesAreNull,
      Path file,
      Runnable checkCancelled)
      throws SQLException, IOException {
    try (PlainParquet parquet = new PlainParquet(file, selection.types())) {
      MySqlValues[] columns = new MySqlValues[selection.types().size()];
      Arrays.setAll(
          columns,
          i -> new MySqlValues(selection.columns().get(i), parquet.column(i), zeroDatesAreNull));
      String query = query(connection, selection, columns);
      boolean done = false;
      try (Statement statement = statement(connection, query)) {
        statement.setFetchSize(Math.min(selection.fetchSize(), MOST_AT_ONCE));
        ResultSet rows =
            statement instanceof PreparedStatement prepared
                ? prepared.executeQuery()
                : statement.executeQuery(query);
        try {
          while (rows.next()) {
            checkCancelled.run();
            addRow(rows, columns, parquet);
          }
          done = true;
        } finally {
          if (!done) {
            // Closing the statement would first read all the other rows.
            connection.abort(Runnable::run);
          }
        }
      }
      return JdbcSelection.inParquet(
          file, selection.display(), selection.types(), parquet.finish());
    }
  }

  /**
   * A statement that the server prepares gets numbers in binary, which spares it a third of its
   * work. The driver would rewrite what stands in braces there, so such a query goes as text.
   */
  private static Statement statement(Connection connection, String query) throws SQLException {
    return query.contains("{")
        ? JdbcStatements.statement(connection)
        : connection
            .unwrap(org.mariadb.jdbc.Connection.class)
            .prepareInternal(
                query,
                Statement.NO_GENERATED_KEYS,
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                /* useBinary= */ true);
  }

  private static void addRow(ResultSet row, MySqlValues[] columns, PlainParquet parquet)
      throws SQLException, IOException {
    int size = 0;
    for (int i = 0; i < columns.length; i++) {
      size += columns[i].add(row, i + 1, parquet.row());
    }
    parquet.endRow(size);
  }

  /**
   * The server drops the order of a subquery that has no limit. It would also change that order if
   * it made an index for a plain condition.
   */
  private static String query(Connection connection, JdbcSelection selection, MySqlValues[] columns)
      throws SQLException {
    Identifiers names = Identifiers.of(connection);
    String sets =
        selection.columns().stream()
            .map(
                column ->
                    MySqlTypes.isText(column)
                        ? "CHARSET(MAX(" + names.quoted(column.name()) + "))"
                        : "count(*)")
            .collect(Collectors.joining(", "));
    StringJoiner list = new StringJoiner(", ", "SELECT ", " FROM ");
    try (Statement statement = JdbcStatements.statement(connection);
        ResultSet row =
            statement.executeQuery(
                "SELECT " + sets + " FROM " + selection.from() + " WHERE 1 = 0")) {
      row.next();
      for (int i = 0; i < columns.length; i++) {
        list.add(columns[i].selected(names, row.getString(i + 1)));
      }
    }
    Optional<String> ordered =
        QueryText.MYSQL.orderedWithLimit(selection.from(), "18446744073709551615");
    return list
        + ordered.orElse(selection.from())
        + selection
            .where()
            .sql()
            .map((ordered.isPresent() ? " WHERE IF(%s, 1, 0)" : " WHERE %s")::formatted)
            .orElse("")
        + selection.limitClause();
  }
}
