package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.common.ReadAhead;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import java.io.Closeable;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends staged rows to a table through prepared statements. */
public final class RowLoader {
  private final Connection connection;
  private final Load load;
  private final int[] sent;
  private final List<Function<String, Object>> parameters;

  public RowLoader(JdbcDialect dialect, Connection connection, Load load) {
    this.connection = connection;
    this.load = load;
    sent = load.sent().stream().mapToInt(Integer::intValue).toArray();
    parameters =
        IntStream.range(0, load.columns().size())
            .mapToObj(i -> dialect.parameters(load.types().get(i), load.columns().get(i)))
            .toList();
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
    try (Rows rows = new Rows();
        PreparedStatement update = connection.prepareStatement(sql);
        PreparedStatement insert = connection.prepareStatement(load.insert())) {
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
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
    try (Rows rows = new Rows()) {
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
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

  public void insert(String sql, int batchSize) throws SQLException, IOException {
    try (Rows rows = new Rows();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      int waiting = 0;
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
        bindAll(statement, row);
        statement.addBatch();
        if (++waiting == batchSize) {
          statement.executeBatch();
          waiting = 0;
        }
      }
      if (waiting > 0) {
        statement.executeBatch();
      }
    }
  }

  private void bindAll(PreparedStatement statement, @Nullable Object[] row) throws SQLException {
    for (int i = 0; i < sent.length; i++) {
      bind(statement, i + 1, sent[i], row[sent[i]]);
    }
  }

  private void bind(PreparedStatement statement, int parameter, int column, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      statement.setNull(parameter, load.columns().get(column).code());
      return;
    }
    try {
      statement.setObject(parameter, value);
    } catch (DateTimeException cause) {
      throw beyond(value, column, cause);
    }
  }

  private SQLException beyond(Object value, int column, DateTimeException cause) {
    String name = load.columnNames().get(column);
    return new SQLDataException(
        "`" + value + "` is beyond what the column `" + name + "` holds", cause);
  }

  /** The staged rows as the driver takes them. They are read while the database works. */
  private final class Rows implements Closeable {
    private final StagedRows staged = new StagedRows(load);
    private final ReadAhead<@Nullable Object[], SQLException> ahead = new ReadAhead<>(this::read);

    Rows() throws IOException {}

    @Nullable Object @Nullable [] next() throws SQLException {
      return ahead.next();
    }

    private @Nullable Object @Nullable [] read() throws SQLException {
      @Nullable String[] texts = staged.next();
      if (texts == null) {
        return null;
      }
      @Nullable Object[] values = new Object[texts.length];
      for (int i = 0; i < texts.length; i++) {
        String text = texts[i];
        try {
          values[i] = text == null ? null : parameters.get(i).apply(text);
        } catch (DateTimeException cause) {
          throw beyond(String.valueOf(text), i, cause);
        }
      }
      return values;
    }

    @Override
    public void close() {
      ahead.close();
      staged.close();
    }
  }
}
