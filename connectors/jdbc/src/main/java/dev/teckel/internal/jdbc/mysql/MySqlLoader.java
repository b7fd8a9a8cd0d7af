package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fills a table of MySQL, or deletes from it. Rows with keys go to a temporary table first, since
 * {@code ON DUPLICATE KEY} would match them by the collation, and by any other unique index too.
 */
final class MySqlLoader {
  /** The errors for a value or a row whose state does not say so. */
  private static final Set<Integer> OF_DATA = Set.of(1265, 1364, 1366, 3819);

  private static final int BAD_TIME = 1292;

  /** So many columns of so many characters fit into an index. */
  private static final int INDEXED_COLUMNS = 4;

  private static final int INDEXED_CHARACTERS = 150;

  private final Connection connection;
  private final Load load;
  private final String table;
  private final String rows;

  MySqlLoader(Connection connection, Load load) {
    this.connection = connection;
    this.load = load;
    table = load.table();
    // Beside the table, since a connection need not have a database of its own.
    rows =
        table.substring(0, table.length() - load.names().quoted(load.name()).length())
            + "teckel_rows";
  }

  void load() throws SQLException, IOException {
    try {
      if (load.keys().isEmpty()) {
        send(load.sent(), table);
      } else {
        upsert();
      }
    } catch (SQLException failure) {
      if (failure.getErrorCode() == BAD_TIME) {
        throw new SQLDataException(
            failure.getMessage()
                + "\na TIMESTAMP holds only the years 1970 to 2037; cast to `timestamp_ntz` for a DATETIME");
      }
      throw OF_DATA.contains(failure.getErrorCode())
          ? new SQLDataException(failure.getMessage())
          : failure;
    }
  }

  private void upsert() throws SQLException, IOException {
    stage(load.keys());
    String sameKey = each(load.keys(), name -> table + "." + name + " = r." + name, " AND ");
    List<String> texts =
        load.keys().stream()
            .filter(key -> MySqlTypes.read(column(key)) == SimpleType.STRING)
            .toList();
    if (!texts.isEmpty()) {
      requireKeysApart(texts, sameKey);
    }
    if (!load.others().isEmpty()) {
      execute(
          "UPDATE %s JOIN %s r ON %s SET %s"
              .formatted(
                  table,
                  rows,
                  sameKey,
                  each(load.others(), name -> table + "." + name + " = r." + name, ", ")));
    }
    execute(
        "INSERT INTO %1$s (%2$s) SELECT %3$s FROM %4$s r LEFT JOIN %1$s ON %5$s WHERE %1$s.%6$s <=> NULL"
            .formatted(
                table,
                load.names().list(load.sentNames()),
                each(load.sentNames(), name -> "r." + name, ", "),
                rows,
                sameKey,
                load.names().quoted(load.keys().get(0))));
    execute("DROP TEMPORARY TABLE %s".formatted(rows));
  }

  /** One row would take the place of another, whose key differs in case, accents or spaces. */
  private void requireKeysApart(List<String> texts, String sameKey) throws SQLException {
    String key =
        "CONCAT_WS(', ', "
            + each(texts, name -> "CONVERT(r." + name + " USING utf8mb4)", ", ")
            + ")";
    for (String query :
        List.of(
            "SELECT min(%s) FROM %s r GROUP BY %s HAVING count(*) > 1"
                .formatted(key, rows, each(load.keys(), name -> "r." + name, ", ")),
            "SELECT %s FROM %s r JOIN %s ON %s WHERE NOT (%s)"
                .formatted(key, rows, table, sameKey, sameBytes(texts)))) {
      ColumnCheck.requireNoneConfused(JdbcStatements.strings(connection, query + " LIMIT 1"));
    }
  }

  /** Deletes the rows that have the very values of a staged one, and counts them. */
  long delete() throws SQLException, IOException {
    List<String> keys = load.columnNames();
    stage(keys);
    List<String> texts = keys.stream().filter(key -> MySqlTypes.isText(column(key))).toList();
    String same =
        each(keys, name -> table + "." + name + " <=> r." + name, " AND ")
            + (texts.isEmpty() ? "" : " AND " + sameBytes(texts));
    long deleted =
        JdbcStatements.update(
            connection, "DELETE %1$s FROM %1$s JOIN %2$s r ON %3$s".formatted(table, rows, same));
    execute("DROP TEMPORARY TABLE " + rows);
    return deleted;
  }

  private String sameBytes(List<String> texts) {
    return each(
        texts,
        name -> MySqlTypes.bytes(table + "." + name) + " <=> " + MySqlTypes.bytes("r." + name),
        " AND ");
  }

  /** A temporary table commits nothing. Its index serves a table that has none on the keys. */
  private void stage(List<String> keys) throws SQLException, IOException {
    String index =
        keys.stream()
            .map(this::column)
            .filter(key -> !MySqlTypes.kind(key).equals("json"))
            .limit(INDEXED_COLUMNS)
            .map(
                key ->
                    load.names().quoted(key.name())
                        + (isLong(key) ? "(" + INDEXED_CHARACTERS + ")" : ""))
            .collect(Collectors.joining(", "));
    execute(
        "CREATE TEMPORARY TABLE %s %s ENGINE = InnoDB SELECT %s FROM %s LIMIT 0"
            .formatted(
                rows,
                index.isEmpty() ? "" : "(INDEX (" + index + "))",
                load.names().list(load.columnNames()),
                table));
    send(IntStream.range(0, load.columns().size()).boxed().toList(), rows);
  }

  private void send(List<Integer> columns, String target) throws SQLException, IOException {
    if (!new MySqlLoadData(load, columns).tryInto(connection, target)) {
      new MySqlInserts(load, columns).into(connection, target);
    }
  }

  private static boolean isLong(SqlColumn column) {
    String kind = MySqlTypes.kind(column);
    return kind.matches("\\w*(?:text|blob)")
        || (kind.matches("\\w*(?:char|binary)") && column.precision() > INDEXED_CHARACTERS);
  }

  private SqlColumn column(String name) {
    return load.columns().get(load.columnNames().indexOf(name));
  }

  private String each(List<String> columns, UnaryOperator<String> spelled, String separator) {
    return load.names().each(columns, spelled, separator);
  }

  private void execute(String sql) throws SQLException {
    JdbcStatements.execute(connection, sql);
  }
}
