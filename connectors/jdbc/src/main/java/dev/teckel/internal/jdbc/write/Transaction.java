package dev.teckel.internal.jdbc.write;

import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitUnknownException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one transaction that writes a run's outputs to a database. */
final class Transaction {
  private interface Action {
    void run(JdbcSink output) throws SQLException, IOException;
  }

  private final JdbcDatabase database;
  private final JdbcDialect dialect;
  private final List<JdbcSink> outputs;
  private final List<JdbcSink> created = new ArrayList<>();
  private @Nullable Connection connection;
  private boolean madeDatabase;
  private boolean commitSent;

  Transaction(JdbcDatabase database, List<JdbcSink> outputs) {
    this.database = database;
    this.dialect = database.dialect();
    this.outputs = outputs;
  }

  /**
   * Tables are created first, since that commits in some databases. They are emptied from the last
   * to the first and filled from the first to the last, which suits foreign keys.
   */
  void prepare() throws IOException {
    database.endReading();
    madeDatabase = dialect.isAbsent(database.login());
    Connection open;
    try {
      open = database.connect(true);
    } catch (SQLException failure) {
      throw outputs.get(0).failure(failure);
    }
    connection = open;
    Map<String, JdbcSink> writers = new HashMap<>();
    forEach(
        outputs,
        output -> {
          if (output.create(open, created)) {
            created.add(output);
          }
          requireAlone(output, writers.putIfAbsent(dialect.identity(open, output.table()), output));
        });
    List<JdbcSink> replaced =
        outputs.stream()
            .filter(output -> output.output().mode() == WriteMode.OVERWRITE)
            .filter(output -> !created.contains(output))
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(replaced);
    forEach(replaced, output -> refuseCascades(open, output, writers));
    List<JdbcSink> written = written();
    Action addColumns = output -> output.staged().addColumns(open);
    if (dialect.commitsDefinitions()) {
      forEach(written, addColumns);
      forEach(
          written,
          output -> output.state().reserve(open, output.request(), created.contains(output)));
      forEach(written, output -> output.state().holdReserved(output.request()));
      forEach(outputs.subList(0, 1), output -> dialect.unlockState(open));
    }
    forEach(outputs, output -> output.requireUnchanged(open));
    forEach(dialect.commitsDefinitions() ? List.of() : written, addColumns);
    forEach(replaced, output -> output.staged().clear(open));
    forEach(written, output -> output.staged().load(open));
    forEach(outputs.subList(0, 1), output -> dialect.checkDeferred(open));
  }

  private List<JdbcSink> written() {
    return outputs.stream().filter(output -> !output.isSkipped()).toList();
  }

  private void forEach(List<JdbcSink> some, Action action) throws IOException {
    for (JdbcSink output : some) {
      database.checkCancelled();
      try {
        action.run(output);
      } catch (SQLException failure) {
        throw output.failure(failure);
      }
    }
  }

  private static void requireAlone(JdbcSink output, @Nullable JdbcSink earlier) {
    if (earlier != null
        && (output.output().mode() != WriteMode.APPEND
            || earlier.output().mode() == WriteMode.IGNORE)) {
      throw TeckelException.invalid(
          output
              .problem(
                  ErrorCode.PATH,
                  "is written to "
                      + output.place()
                      + ", as output `"
                      + earlier.output().name()
                      + "` is")
              .withHelp("give each output a table of its own, or let the later one append"));
    }
  }

  private void refuseCascades(Connection open, JdbcSink output, Map<String, JdbcSink> writers)
      throws SQLException {
    for (TableName child : dialect.cascades(open, output.table())) {
      JdbcSink writer = writers.get(dialect.identity(open, child));
      if (writer == null || !writer.replacesAll()) {
        throw TeckelException.failed(
            output
                .problem(
                    ErrorCode.PATH,
                    "would overwrite "
                        + output.place()
                        + ", and a foreign key would then delete or change rows of `"
                        + child.written()
                        + "`")
                .withHelp("append with `upsertKeys`, or overwrite both tables"));
      }
    }
  }

  void commit() throws IOException {
    if (commitSent) {
      return;
    }
    Connection open = Objects.requireNonNull(connection);
    forEach(written(), output -> output.state().afterLoad(open, output.request()));
    forEach(
        written(),
        output -> output.state().write(open, output.request(), created.contains(output)));
    commitSent = true;
    try {
      open.commit();
    } catch (SQLException failure) {
      // Class 08 is a broken connection, 57P a server that is going away, and 70100 a kill.
      if (!String.valueOf(failure.getSQLState()).matches("08...|57P..|70100")) {
        commitSent = false;
        throw outputs.get(0).failure(failure);
      }
      throw unknown("was not answered", failure, "it has changed all of its tables or none");
    }
    Map<TableName, TableName> standIns = new LinkedHashMap<>();
    created.stream()
        .filter(JdbcSink::hasStandIn)
        .forEach(output -> standIns.put(output.target(), output.table()));
    try {
      if (!standIns.isEmpty()) {
        dialect.rename(open, standIns);
      }
    } catch (SQLException failure) {
      throw unknown(
          "could not give its new tables their names", failure, "it has changed the others");
    } finally {
      // Another login of the run may wait for a lock that lasts as long as the connection.
      close();
    }
  }

  private CommitUnknownException unknown(String predicate, SQLException failure, String effect) {
    return new CommitUnknownException(
        database.failure(
            ErrorCode.PATH,
            outputs.get(0).output().origin(),
            "the commit at `" + database.display() + "` " + predicate,
            failure,
            Optional.of(
                effect + "; run again with the same inputs, which writes only what is missing")));
  }

  void close() {
    Connection open = connection;
    connection = null;
    if (open == null) {
      return;
    }
    if (!commitSent && !dialect.rollsBackOnClosing()) {
      JdbcStatements.tryTo(() -> dropCreated(open));
    }
    database.release(open);
    if (!commitSent && dialect.commitsDefinitions()) {
      JdbcStatements.tryTo(this::dropPrepared);
    }
    if (!commitSent && madeDatabase) {
      dialect.unmake(database.login());
    }
  }

  /** The transaction's own connection may be broken. */
  private void dropPrepared() throws SQLException {
    Connection fresh = database.connect(true);
    try {
      dropCreated(fresh);
      for (JdbcSink output : outputs) {
        output.state().dropReserved(fresh);
      }
    } finally {
      database.release(fresh);
    }
  }

  private void dropCreated(Connection open) throws SQLException {
    if (open.getMetaData().dataDefinitionCausesTransactionCommit()) {
      open.rollback();
      for (JdbcSink output : created) {
        JdbcStatements.execute(open, "DROP TABLE " + output.sql(open));
      }
    }
  }
}
