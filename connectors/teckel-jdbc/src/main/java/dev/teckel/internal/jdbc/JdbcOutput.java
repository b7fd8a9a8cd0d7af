package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.TableOutput;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A table to write. All those of a database are prepared, and committed, with the first. */
final class JdbcOutput implements TableOutput {
  private final OutputSource output;
  private final JdbcDatabase database;
  private final JdbcDialect dialect;
  private final TableName table;
  private final List<String> upsertKeys;
  private final int batchSize;
  private volatile boolean skipped;
  private volatile @Nullable Staged staged;
  private @Nullable Transaction transaction;

  /**
   * @param keys the positions of the {@code upsertKeys}
   */
  private record Staged(Path file, StructType schema, List<Integer> keys) {}

  JdbcOutput(
      OutputSource output,
      JdbcDatabase database,
      TableName table,
      List<String> upsertKeys,
      int batchSize) {
    this.output = output;
    this.database = database;
    this.dialect = database.dialect();
    this.table = table;
    this.upsertKeys = upsertKeys;
    this.batchSize = batchSize;
    skipped = !admits(look(connection -> dialect.exists(connection, table), false));
    database.waiting().add(this);
  }

  /** Asks about the table before the transaction, which asks again. */
  private <T> T look(JdbcDatabase.Work<T> question, T withoutDatabase) {
    try {
      return dialect.isAbsent(database.login()) ? withoutDatabase : database.read(question);
    } catch (SQLException failure) {
      throw failure(failure);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private boolean admits(boolean exists) {
    if (exists && output.mode() == WriteMode.ERROR) {
      throw TeckelException.failed(
          problem(
                  ErrorCode.OUTPUT_EXISTS,
                  "would be written to " + place() + ", which already exists")
              .withHelp("set `mode` to `overwrite`, `append` or `ignore`, or drop it"));
    }
    return !(exists && output.mode() == WriteMode.IGNORE);
  }

  @Override
  public boolean isSkipped() {
    return skipped;
  }

  @Override
  public OptionalLong stage(OutputRows rows, Path folder) {
    StructType schema = rows.schema();
    TableFit fit = new TableFit(output.origin(), place(), schema);
    List<Integer> keys = fit.keys(upsertKeys);
    // Now, so that a dry run finds a table that does not fit.
    List<SqlColumn> columns =
        look(
            connection -> {
              if (dialect.exists(connection, table)) {
                return fit.columns(dialect.columns(connection, table), dialect);
              }
              Identifiers.of(connection).requireShort(schema.names());
              return List.of();
            },
            List.of());
    for (SqlColumn column : columns) {
      if (column.generated()) {
        database.report(
            Diagnostic.note(
                "output `"
                    + output.name()
                    + "` leaves out `"
                    + column.name()
                    + "`, which "
                    + place()
                    + " computes"));
      }
    }
    List<OutputRows.Column> numbered = new ArrayList<>();
    for (StructType.Field field : schema.fields()) {
      numbered.add(new OutputRows.Column(field.name(), "c" + numbered.size(), field.type()));
    }
    String format = dialect.stagingFormat(types(schema));
    Path file = folder.resolve("rows." + format);
    OptionalLong count =
        (keys.isEmpty() ? rows : rows.keyedBy(keys.stream().map(schema.names()::get).toList()))
            .select(numbered)
            .write(format, file, Map.of());
    staged = new Staged(file, schema, keys);
    return count;
  }

  private static List<DataType> types(StructType schema) {
    return schema.fields().stream().map(StructType.Field::type).toList();
  }

  @Override
  public void prepare() throws IOException {
    if (transaction == null) {
      List<JdbcOutput> together =
          database.waiting().stream().filter(other -> other.staged != null).toList();
      database.waiting().removeAll(together);
      Transaction shared = new Transaction(database, together);
      together.forEach(other -> other.transaction = shared);
      shared.prepare();
    }
  }

  /** Applies the mode again, and creates the table if there is none. Says whether it did. */
  boolean create(Connection connection) throws SQLException {
    boolean exists = dialect.exists(connection, table);
    skipped = !admits(exists);
    if (exists) {
      return false;
    }
    Staged rows = Objects.requireNonNull(staged);
    Identifiers names = Identifiers.of(connection);
    names.requireShort(rows.schema().names());
    StringJoiner columns = new StringJoiner(", ", "CREATE TABLE " + sql(connection) + " (", ")");
    for (StructType.Field field : rows.schema().fields()) {
      columns.add(names.quoted(field.name()) + " " + dialect.definition(field.type()));
    }
    if (!rows.keys().isEmpty()) {
      List<String> keys = rows.keys().stream().map(rows.schema().names()::get).toList();
      columns.add("PRIMARY KEY (" + names.list(keys) + ")");
    }
    JdbcStatements.execute(connection, columns.toString());
    return true;
  }

  void load(Connection connection) throws SQLException, IOException {
    Staged rows = Objects.requireNonNull(staged);
    List<SqlColumn> columns =
        new TableFit(output.origin(), place(), rows.schema())
            .columns(dialect.columns(connection, table), dialect);
    dialect.load(
        connection,
        new Load(
            rows.file(),
            sql(connection),
            Identifiers.of(connection),
            columns,
            types(rows.schema()),
            ColumnCheck.of(columns, types(rows.schema()), dialect),
            rows.keys().stream().map(key -> columns.get(key).name()).toList(),
            batchSize,
            database::checkCancelled));
  }

  @Override
  public void commit(Runnable changed) {
    Objects.requireNonNull(transaction).commit(changed);
  }

  @Override
  public void close() {
    database.waiting().remove(this);
    if (transaction != null) {
      transaction.close();
    }
  }

  OutputSource output() {
    return output;
  }

  TableName table() {
    return table;
  }

  String sql(Connection connection) throws SQLException {
    return table.sql(Identifiers.of(connection));
  }

  String place() {
    return "`" + table.written() + "` at `" + database.display() + "`";
  }

  Diagnostic problem(ErrorCode code, String predicate) {
    return Diagnostic.error(code, "output `" + output.name() + "` " + predicate)
        .at(output.origin());
  }

  /** A refusal of the rows is the data's fault, and anything else the destination's. */
  TeckelException failure(SQLException cause) {
    String state = String.valueOf(cause.getSQLState());
    String message = String.valueOf(cause.getMessage());
    boolean ofData =
        cause instanceof SQLDataException
            || state.matches("2[123]...")
            || message.matches("(?s)\\[SQLITE_(CONSTRAINT|MISMATCH).*");
    Optional<String> help = Optional.empty();
    if (state.equals("42P10") || message.contains("ON CONFLICT clause")) {
      help = Optional.of("give the table a primary key or a unique index on the `upsertKeys`");
    } else if (cause instanceof ColumnCheck.Refusal) {
      help =
          Optional.of(
              "change it first, with `round`, `date_trunc`, `trim` or a cast, or give the column another type");
    }
    return database.failure(
        ofData ? ErrorCode.DATA : ErrorCode.PATH,
        output.origin(),
        "output `" + output.name() + "` cannot be written to " + place(),
        cause,
        help);
  }
}
