package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends staged rows to a table through prepared statements. */
public final class RowLoader {
  private final JdbcDialect dialect;
  private final Connection connection;
  private final Load load;
  private final List<Integer> sent;

  public RowLoader(JdbcDialect dialect, Connection connection, Load load) {
    this.dialect = dialect;
    this.connection = connection;
    this.load = load;
    sent = load.sent();
  }

  /** No upsert is common to the databases, so each row is updated, or else inserted. */
  void upsert() throws SQLException, IOException {
    List<String> set = load.others().isEmpty() ? load.keys() : load.others();
    List<Integer> order =
        Stream.concat(set.stream(), load.keys().stream()).map(load.columnNames()::indexOf).toList();
    String sql =
        "UPDATE %s SET %s WHERE %s"
            .formatted(
                load.table(),
                load.names().each(set, name -> name + " = ?", ", "),
                load.names().each(load.keys(), name -> name + " = ?", " AND "));
    try (StagedRows rows = new StagedRows(load);
        PreparedStatement update = connection.prepareStatement(sql);
        PreparedStatement insert = connection.prepareStatement(load.insert())) {
      for (@Nullable String[] row = rows.next(); row != null; row = rows.next()) {
        for (int i = 0; i < order.size(); i++) {
          bind(update, i + 1, order.get(i), row[order.get(i)]);
        }
        if (update.executeUpdate() == 0) {
          bindAll(insert, row);
          insert.executeUpdate();
        }
      }
    }
  }

  /** There is a statement for each pattern of NULLs, so that an index serves them all. */
  public long delete() throws SQLException, IOException {
    Map<List<Boolean>, PreparedStatement> statements = new HashMap<>();
    long deleted = 0;
    try (StagedRows rows = new StagedRows(load)) {
      for (@Nullable String[] row = rows.next(); row != null; row = rows.next()) {
        List<Boolean> nulls = Arrays.stream(row).map(Objects::isNull).toList();
        PreparedStatement statement = statements.get(nulls);
        if (statement == null) {
          statement =
              connection.prepareStatement(
                  "DELETE FROM "
                      + load.table()
                      + " WHERE "
                      + IntStream.range(0, row.length)
                          .mapToObj(
                              i ->
                                  load.names().quoted(load.columnNames().get(i))
                                      + (nulls.get(i) ? " IS NULL" : " = ?"))
                          .collect(Collectors.joining(" AND ")));
          statements.put(nulls, statement);
        }
        for (int i = 0, parameter = 1; i < row.length; i++) {
          if (row[i] != null) {
            bind(statement, parameter++, i, row[i]);
          }
        }
        deleted += statement.executeUpdate();
      }
    } finally {
      statements.values().forEach(statement -> JdbcStatements.tryTo(statement::close));
    }
    return deleted;
  }

  public void insert(String sql) throws SQLException, IOException {
    try (StagedRows rows = new StagedRows(load);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      int waiting = 0;
      for (@Nullable String[] row = rows.next(); row != null; row = rows.next()) {
        bindAll(statement, row);
        statement.addBatch();
        if (++waiting == load.batchSize()) {
          statement.executeBatch();
          waiting = 0;
        }
      }
      if (waiting > 0) {
        statement.executeBatch();
      }
    }
  }

  private void bindAll(PreparedStatement statement, @Nullable String[] row) throws SQLException {
    for (int i = 0; i < sent.size(); i++) {
      bind(statement, i + 1, sent.get(i), row[sent.get(i)]);
    }
  }

  private void bind(PreparedStatement statement, int parameter, int column, @Nullable String text)
      throws SQLException {
    SqlColumn target = load.columns().get(column);
    if (text == null) {
      statement.setNull(parameter, target.code());
      return;
    }
    try {
      statement.setObject(parameter, dialect.value(text, load.types().get(column), target));
    } catch (DateTimeException beyond) {
      throw new SQLDataException(
          "`" + text + "` is beyond what the column `" + target.name() + "` holds", beyond);
    }
  }
}
