package dev.teckel.internal.jdbc.write;

import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.internal.jdbc.state.StateTable;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table to write. All those of a database are prepared with the last, and committed with the
 * first.
 */
public final class JdbcSink implements Sink {
  private final OutputSource output;
  private final JdbcDatabase database;
  private final JdbcDialect dialect;
  private final TableName table;
  private final TableChange change;
  private final int batchSize;
  private final TableState state;

  /** The run's outputs that are neither prepared nor closed, in the order of the document. */
  private final List<JdbcSink> waiting;

  /** Where the rows go: the table, or a stand-in that gets its name after the commit. */
  private TableName target;

  private volatile boolean skipped;
  private volatile @Nullable TableLoad staged;
  private @Nullable Transaction transaction;
  private boolean prepared;
  private CommitRequest request = new CommitRequest(Optional.empty(), Map.of());

  /** The table as the inputs' snapshot has it, if they read it. */
  private Optional<String> rowsRead = Optional.empty();

  public JdbcSink(
      OutputSource output,
      JdbcDatabase database,
      TableName table,
      TableChange change,
      int batchSize,
      List<JdbcSink> waiting) {
    this.waiting = waiting;
    this.output = output;
    this.database = database;
    this.dialect = database.dialect();
    this.table = table;
    target = table;
    this.change = change;
    this.batchSize = batchSize;
    state = new TableState(this, database);
    waiting.add(this);
  }

  /** Asks about the table before the transaction, which asks again. */
  <T> T look(JdbcDatabase.Work<T> question, T withoutDatabase) throws IOException {
    try {
      return dialect.isAbsent(database.login()) ? withoutDatabase : database.inspect(question);
    } catch (SQLException failure) {
      throw failure(failure);
    }
  }

  @Override
  public Status describe() throws IOException {
    return state.describe(look(connection -> dialect.exists(connection, table), false));
  }

  @Override
  public Increments increments() {
    return Increments.CHECKPOINTS;
  }

  @Override
  public Optional<Checkpoint.Stored> checkpoint() throws IOException {
    return state.checkpoint();
  }

  /** Whether no row of the table stays. */
  boolean replacesAll() {
    return output.mode() == WriteMode.OVERWRITE && change.replaceWhere().isEmpty();
  }

  boolean isSkipped() {
    return skipped;
  }

  @Override
  public OptionalLong stage(OutputRows rows) throws IOException {
    TableLoad load = TableLoad.stage(this, database, change, rows);
    staged = load;
    return load.rows().rows();
  }

  TableLoad staged() {
    return Objects.requireNonNull(staged);
  }

  @Override
  public void prepare(CommitRequest asked) throws IOException {
    request = asked;
    prepared = true;
    List<JdbcSink> together =
        waiting.stream()
            .filter(other -> other.database.equals(database) && other.staged != null)
            .toList();
    if (transaction == null && together.stream().allMatch(other -> other.prepared)) {
      // Before any transaction begins, which ends the snapshot of its login.
      for (JdbcSink sink : waiting) {
        sink.noteRowsRead();
      }
      waiting.removeAll(together);
      Transaction shared = new Transaction(database, together);
      together.forEach(other -> other.transaction = shared);
      shared.prepare();
    }
  }

  TableState state() {
    return state;
  }

  CommitRequest request() {
    return request;
  }

  private void noteRowsRead() throws IOException {
    try {
      for (JdbcDatabase source : database.all()) {
        if (staged != null && rowsRead.isEmpty() && !source.inputs().isEmpty()) {
          rowsRead = dialect.versions().seenBy(source, database, table, onlyAdds());
        }
      }
    } catch (SQLException failure) {
      throw failure(failure);
    }
  }

  private boolean onlyAdds() {
    return output.mode() == WriteMode.APPEND && !change.upserts();
  }

  /** Keeps other writers from a table that the run has read, and fails if one has come first. */
  void requireUnchanged(Connection connection) throws SQLException {
    if (rowsRead.isPresent()
        && !skipped
        && !rowsRead.get().equals(dialect.versions().lock(connection, table, onlyAdds()))) {
      throw changed();
    }
    if (!skipped) {
      state.beforeLoad(connection);
    }
  }

  TeckelException changed() {
    return SinkErrors.changedSinceRead(output, place());
  }

  @Override
  public void removeState(Set<String> names) throws IOException {
    try {
      if (!dialect.isAbsent(database.login())) {
        database.endReading();
        Connection connection = database.connect(true);
        StateTable entries = new StateTable(connection, dialect, table);
        if (entries.exists()) {
          entries.delete(names);
          entries.dropIfEmpty();
        }
        connection.commit();
        database.release(connection);
      }
    } catch (SQLException failure) {
      if (!JdbcStatements.isDenied(failure)) {
        throw new IOException(
            database.login().withoutPassword(String.valueOf(failure.getMessage())));
      }
    }
  }

  /**
   * Applies the mode again, and creates the table if there is none. Says whether it did.
   *
   * @param created the earlier outputs that did
   */
  boolean create(Connection connection, List<JdbcSink> created) throws SQLException {
    for (JdbcSink earlier : created) {
      if (earlier.hasStandIn()
          && dialect
              .identity(connection, earlier.table)
              .equals(dialect.identity(connection, table))) {
        target = earlier.target;
      }
    }
    if (!dialect.exists(connection, target)) {
      dialect.lockName(connection, table);
    }
    boolean exists = dialect.exists(connection, target);
    skipped = !SinkErrors.admits(output, place(), exists);
    if (!exists) {
      target = dialect.standIn(connection, table);
      staged().create(connection);
    }
    return !exists;
  }

  boolean hasStandIn() {
    return !target.equals(table);
  }

  TableName target() {
    return target;
  }

  /** Staged rows on their way to some of the table's columns. */
  Load loadOf(Connection connection, LoadFile rows, List<SqlColumn> columns, List<String> keys)
      throws SQLException {
    return new Load(
        rows.path(),
        rows.format(),
        target.name(),
        sql(connection),
        Identifiers.of(connection),
        columns,
        rows.types(),
        ColumnCheck.of(columns, rows.types(), dialect),
        keys,
        batchSize,
        database::checkCancelled);
  }

  @Override
  public Result commit(CommitRequest asked) throws IOException {
    Objects.requireNonNull(transaction).commit();
    return skipped ? Result.SKIPPED : Result.COMMITTED;
  }

  @Override
  public void abort() {
    waiting.remove(this);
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
    return target.sql(Identifiers.of(connection));
  }

  String place() {
    return "`" + table.written() + "` at `" + database.display() + "`";
  }

  Diagnostic problem(ErrorCode code, String predicate) {
    return SinkErrors.problem(output, code, predicate);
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
    } else if (message.contains("upserted_keys")) {
      help =
          Optional.of(
              "two rows have keys that the table's collation takes for one; keep one of them");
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
