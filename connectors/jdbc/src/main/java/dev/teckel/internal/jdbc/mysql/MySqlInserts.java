package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.common.ReadAhead;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.dialect.StagedRows;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sends staged rows as statements of many rows each. The next is made while the server works. */
final class MySqlInserts {
  private static final int CHARACTERS = 1 << 15;

  /** The warnings that a value was cut or respelled, which strict mode leaves at that. */
  private static final Set<Integer> CHANGED = Set.of(1264, 1265, 1292, 1366, 1406);

  private final Load load;
  private final List<Integer> sent;
  private final List<UnaryOperator<String>> literals = new ArrayList<>();

  /**
   * @param sent the positions of the columns to send
   */
  MySqlInserts(Load load, List<Integer> sent) {
    this.load = load;
    this.sent = sent;
    for (int i = 0; i < load.columns().size(); i++) {
      literals.add(literal(load.types().get(i), load.columns().get(i)));
    }
  }

  /** The session is in UTC and UTF-8, and takes backslashes for escapes. */
  private static UnaryOperator<String> literal(DataType ours, SqlColumn column) {
    DataType theirs = MySqlTypes.read(column);
    if (ours == SimpleType.BINARY) {
      return text -> "FROM_BASE64('" + text + "')";
    }
    if (theirs == SimpleType.STRING) {
      return text -> "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
    if (ours.isDateOrTimestamp() || ours == SimpleType.TIME) {
      return text -> "'" + moment(text) + "'";
    }
    if (theirs == SimpleType.FLOAT) {
      return text -> real(single(text));
    }
    return ours.isFloating() ? MySqlInserts::real : text -> text;
  }

  static String moment(String iso) {
    return iso.replace("Z", "").replace('T', ' ');
  }

  /** The server reads a double first, which must be the very float. */
  static String single(String text) {
    return Double.toString(Float.parseFloat(text));
  }

  /** The server refuses a NULL for any other column by itself. */
  static void requireNullable(SqlColumn column) throws SQLException {
    if (column.spelledType().equals(MySqlTable.STAMPED)) {
      throw new SQLDataException("the column `" + column.name() + "` cannot be NULL");
    }
  }

  /** Without an exponent it would be a decimal, which has no negative zero. */
  private static String real(String text) {
    return text.indexOf('e') < 0 && text.indexOf('E') < 0 ? text + "e0" : text;
  }

  void into(Connection connection, String table) throws SQLException, IOException {
    String start =
        "INSERT INTO %s (%s) VALUES "
            .formatted(
                table, load.names().list(sent.stream().map(load.columnNames()::get).toList()));
    long most =
        Long.parseLong(JdbcStatements.strings(connection, "SELECT @@max_allowed_packet").get(0));
    try (StagedRows rows = new StagedRows(load);
        ReadAhead<String, SQLException> made = new ReadAhead<>(() -> statement(start, rows, most));
        Statement statement = JdbcStatements.statement(connection)) {
      for (String sql = made.next(); sql != null; sql = made.next()) {
        statement.execute(sql);
        requireUnchanged(statement);
      }
    }
  }

  /** Null after the last row. */
  private @Nullable String statement(String start, StagedRows rows, long mostBytes)
      throws SQLException {
    StringBuilder sql = new StringBuilder(CHARACTERS + CHARACTERS / 8).append(start);
    while (sql.length() < start.length() + CHARACTERS) {
      @Nullable String[] row = rows.next();
      if (row == null) {
        break;
      }
      append(row, sql.append(sql.length() == start.length() ? "(" : ",("));
    }
    if (sql.length() == start.length()) {
      return null;
    }
    String text = sql.toString();
    // The server would only close the connection.
    if (3L * text.length() >= mostBytes
        && text.getBytes(StandardCharsets.UTF_8).length + 1 >= mostBytes) {
      throw new SQLDataException(
          "a row is larger than the server's `max_allowed_packet` of " + mostBytes + " bytes");
    }
    return text;
  }

  private void append(@Nullable String[] row, StringBuilder sql) throws SQLException {
    String separator = "";
    for (int column : sent) {
      String text = row[column];
      if (text == null) {
        requireNullable(load.columns().get(column));
      }
      sql.append(separator).append(text == null ? "NULL" : literals.get(column).apply(text));
      separator = ",";
    }
    sql.append(')');
  }

  private static void requireUnchanged(Statement statement) throws SQLException {
    for (SQLWarning warning = statement.getWarnings();
        warning != null;
        warning = warning.getNextWarning()) {
      if (CHANGED.contains(warning.getErrorCode())) {
        throw new SQLDataException(warning.getMessage());
      }
    }
    statement.clearWarnings();
  }
}
