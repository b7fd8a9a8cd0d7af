package dev.teckel.internal.jdbc;

import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one transaction that writes a run's outputs to a database. */
final class Transaction {
  private interface Action {
    void run(JdbcOutput output) throws SQLException, IOException;
  }

  private final JdbcDatabase database;
  private final JdbcDialect dialect;
  private final List<JdbcOutput> outputs;
  private final List<JdbcOutput> created = new ArrayList<>();
  private @Nullable Connection connection;
  private boolean madeDatabase;
  private boolean commitSent;

  Transaction(JdbcDatabase database, List<JdbcOutput> outputs) {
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
    Map<String, JdbcOutput> writers = new HashMap<>();
    forEach(
        outputs,
        output -> {
          if (output.create(open)) {
            created.add(output);
          }
          requireAlone(output, writers.putIfAbsent(dialect.identity(open, output.table()), output));
        });
    List<JdbcOutput> replaced =
        outputs.stream()
            .filter(output -> output.output().mode() == WriteMode.OVERWRITE)
            .filter(output -> !created.contains(output))
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(replaced);
    forEach(replaced, output -> refuseCascades(open, output, writers));
    forEach(replaced, output -> dialect.clear(open, output.sql(open)));
    forEach(
        outputs.stream().filter(output -> !output.isSkipped()).toList(),
        output -> output.load(open));
    forEach(outputs.subList(0, 1), output -> dialect.checkDeferred(open));
  }

  private void forEach(List<JdbcOutput> some, Action action) throws IOException {
    for (JdbcOutput output : some) {
      database.checkCancelled();
      try {
        action.run(output);
      } catch (SQLException failure) {
        throw output.failure(failure);
      }
    }
  }

  private static void requireAlone(JdbcOutput output, @Nullable JdbcOutput earlier) {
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

  private void refuseCascades(Connection open, JdbcOutput output, Map<String, JdbcOutput> writers)
      throws SQLException {
    for (TableName child : dialect.cascades(open, output.table())) {
      JdbcOutput writer = writers.get(dialect.identity(open, child));
      if (writer == null || writer.output().mode() != WriteMode.OVERWRITE) {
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

  void commit(Runnable changed) {
    if (commitSent) {
      return;
    }
    commitSent = true;
    try {
      Objects.requireNonNull(connection).commit();
      changed.run();
    } catch (SQLException failure) {
      // Class 08 is a broken connection, and 57P a server that is going away.
      if (!String.valueOf(failure.getSQLState()).matches("08...|57P..")) {
        commitSent = false;
        throw outputs.get(0).failure(failure);
      }
      changed.run();
      throw database.failure(
          ErrorCode.PATH,
          outputs.get(0).output().origin(),
          "the commit at `" + database.display() + "` was not answered",
          failure,
          Optional.of("it has changed all of its tables or none; look which before you run again"));
    }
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
    if (!commitSent && madeDatabase) {
      dialect.unmake(database.login());
    }
  }

  private void dropCreated(Connection open) throws SQLException {
    if (open.getMetaData().dataDefinitionCausesTransactionCommit()) {
      open.rollback();
      for (JdbcOutput output : created) {
        JdbcStatements.execute(open, "DROP TABLE " + output.sql(open));
      }
    }
  }
}
