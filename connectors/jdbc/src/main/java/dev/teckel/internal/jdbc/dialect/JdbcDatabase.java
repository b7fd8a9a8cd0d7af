package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.common.Daemons;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.Login;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One login's use of a database. Inputs share one connection, and so one snapshot. Outputs then
 * share another, and so one transaction.
 */
public final class JdbcDatabase {
  public interface Work<T> {
    T on(Connection connection) throws SQLException, IOException;
  }

  private final Login login;
  private final JdbcDialect dialect;
  private final ConnectorContext run;
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

  /** All those of the run. Another login may read the tables that this one writes. */
  private final Collection<JdbcDatabase> all;

  /** What follows {@code FROM} for each input. */
  private final List<String> inputs = new CopyOnWriteArrayList<>();

  private @Nullable Connection reader;
  private @Nullable Connection inspector;

  public JdbcDatabase(
      Login login, JdbcDialect dialect, ConnectorContext run, Collection<JdbcDatabase> all) {
    this.all = all;
    this.login = login;
    this.dialect = dialect;
    this.run = run;
  }

  public Login login() {
    return login;
  }

  public JdbcDialect dialect() {
    return dialect;
  }

  public ConnectorContext run() {
    return run;
  }

  public Collection<JdbcDatabase> all() {
    return all;
  }

  public void noteInput(String from) {
    inputs.add(from);
  }

  /** What the open snapshot has been asked for; nothing once it has ended. */
  public synchronized List<String> inputs() {
    return reader == null ? List.of() : inputs;
  }

  /** Asks about a destination, in a short transaction apart from the inputs' snapshot. */
  public synchronized <T> T inspect(Work<T> work) throws SQLException, IOException {
    if (inspector == null) {
      inspector = connect(false);
      inspector.rollback();
    }
    Connection open = inspector;
    try {
      return work.on(open);
    } finally {
      JdbcStatements.tryTo(open::rollback);
      JdbcStatements.tryTo(() -> dialect.unlockState(open));
    }
  }

  public void checkCancelled() {
    run.checkCancelled();
  }

  public synchronized <T> T read(Work<T> work) throws SQLException, IOException {
    if (reader == null) {
      reader = connect(false);
    }
    boolean done = false;
    try {
      T result = work.on(reader);
      done = true;
      return result;
    } finally {
      if (!done) {
        endReading();
      }
    }
  }

  /** A reader may hold locks, for which a writer of the same run would wait for ever. */
  public synchronized void endReading() {
    if (reader != null) {
      release(reader);
      reader = null;
    }
    if (inspector != null) {
      release(inspector);
      inspector = null;
    }
  }

  public Connection connect(boolean writes) throws SQLException {
    Connection connection = dialect.connect(login, writes);
    connections.add(connection);
    return connection;
  }

  /** Closes a connection, which takes back what it has not committed. */
  public void release(Connection connection) {
    connections.remove(connection);
    if (!dialect.rollsBackOnClosing()) {
      JdbcStatements.tryTo(connection::rollback);
    }
    JdbcStatements.tryTo(connection::close);
  }

  /** The database as messages show it. */
  public String display() {
    return dialect
        .file(login)
        .map(file -> login.url().replace(file.toString(), Workspace.of(run).display(file)))
        .orElseGet(login::toString);
  }

  /**
   * A failure with the driver's reason after a colon. Its cause may quote the login, and is left
   * out.
   */
  public TeckelException failure(
      ErrorCode code, Origin origin, String message, SQLException cause, Optional<String> help) {
    checkCancelled();
    SQLException first = Objects.requireNonNullElse(cause.getNextException(), cause);
    List<String> lines =
        login
            .withoutPassword(String.valueOf(first.getMessage()))
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("Position: "))
            .toList();
    String reason =
        lines.isEmpty()
            ? ""
            : lines
                .get(0)
                .replaceFirst("^(ERROR|FATAL): |^\\(conn=-?\\d+\\) |^\\[SQLITE_\\w+] ", "");
    boolean tooLong = SqlColumn.NAME_TOO_LONG.equals(cause.getSQLState());
    Diagnostic problem =
        Diagnostic.error(
                tooLong
                    ? ErrorCode.LIMIT
                    : cause instanceof SQLFeatureNotSupportedException
                        ? ErrorCode.UNSUPPORTED
                        : code,
                message + ": " + reason)
            .at(origin);
    if (tooLong) {
      problem = problem.withHelp("use a shorter name");
    }
    for (String line : lines.stream().skip(1).limit(4).toList()) {
      problem = problem.withNote(line);
    }
    if (first.getCause() instanceof IOException network) {
      problem = problem.withNote(login.withoutPassword(network.toString()));
    }
    if (String.valueOf(first.getSQLState()).startsWith("08")
        && run instanceof RunConnectors own
        && own.standIns().areUsed()) {
      problem =
          problem.withNote(
              "this machine connects, and not the cluster, unless the asset has `bySpark: true`");
    }
    return TeckelException.failed(help.isPresent() ? problem.withHelp(help.get()) : problem);
  }

  /** Called from another thread, which a server that hangs must not hold up. */
  public void cancel() {
    for (Connection connection : connections) {
      Daemons.start("jdbc-cancel", () -> JdbcStatements.tryTo(() -> dialect.interrupt(connection)));
    }
  }

  public void close() {
    connections.forEach(this::release);
  }
}
