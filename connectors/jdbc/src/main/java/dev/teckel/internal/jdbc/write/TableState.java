package dev.teckel.internal.jdbc.write;

import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.TableWatch;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.internal.jdbc.state.CheckpointTable;
import dev.teckel.internal.jdbc.state.SideTable;
import dev.teckel.internal.jdbc.state.StateTable;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What commits keep beside one table: entries in the {@link StateTable}, and a {@link Checkpoint}.
 * One entry says that there is a checkpoint, and of which table and rows.
 */
final class TableState {
  /**
   * Its format, the commit's id, the table's identity and a mark of its rows, with spaces between.
   */
  private static final String HEAD = "teckel-checkpoint";

  private static final String FORMAT = "1";

  /** The mark of rows that the login may not read. */
  private static final String UNKNOWN = "unknown";

  private final JdbcSink sink;
  private final JdbcDatabase database;
  private final JdbcDialect dialect;
  private final TableName table;
  private Optional<Map<String, String>> described = Optional.empty();
  private Set<String> names = Set.of();

  /** The mark of the rows, once the run has been told that they are the checkpoint's. */
  private volatile Optional<String> trusted = Optional.empty();

  private String written = UNKNOWN;

  /** The tables that were made ready before the transaction. */
  private final List<SideTable> reserved = new ArrayList<>();

  TableState(JdbcSink sink, JdbcDatabase database) {
    this.sink = sink;
    this.database = database;
    dialect = database.dialect();
    table = sink.table();
  }

  /** The version is that of the state, since one of the rows may take a scan. */
  Sink.Status describe(boolean exists) throws IOException {
    described =
        sink.look(
                connection -> {
                  Optional<Map<String, String>> entries =
                      new StateTable(connection, dialect, table).read();
                  if (entries.isPresent() && entries.get().containsKey(HEAD)) {
                    CheckpointTable files = new CheckpointTable(connection, dialect, table);
                    names = files.exists() ? files.names() : Set.of();
                  }
                  return entries;
                },
                Optional.of(Map.<String, String>of()))
            .map(entries -> exists ? entries : Map.of());
    return new Sink.Status(
        exists,
        version(described.orElse(Map.of())),
        described.map(entries -> without(entries, HEAD, TableWatch.CHANGED)));
  }

  private static Map<String, String> without(Map<String, String> entries, String... names) {
    Map<String, String> rest = new TreeMap<>(entries);
    Stream.of(names).forEach(rest::remove);
    return rest;
  }

  /** The run's own rows also make a watch note a change. */
  private static String version(Map<String, String> entries) {
    return new Digest().addState(without(entries, TableWatch.CHANGED)).toString();
  }

  Optional<Checkpoint.Stored> checkpoint() throws IOException {
    Set<String> stored = names;
    Map<String, String> entries = described.orElseThrow(this::cannotKeep);
    return sink.look(connection -> mark(connection, entries), Optional.<String>empty())
        .map(mark -> new Stored(stored, mark));
  }

  private TeckelException cannotKeep() {
    return TeckelException.failed(
        sink.problem(ErrorCode.UNSUPPORTED, "cannot keep a checkpoint beside " + sink.place())
            .withHelp(
                "create the tables `"
                    + StateTable.NAME
                    + "` and `"
                    + CheckpointTable.NAME
                    + "`, as the page on databases shows, and let the login read and write them"));
  }

  /** The mark of the checkpoint's rows, if there is one of the table that now has this name. */
  private Optional<String> mark(Connection connection, Map<String, String> entries)
      throws SQLException {
    boolean hasFiles = new CheckpointTable(connection, dialect, table).exists();
    if (!hasFiles && !dialect.makesStateTable(connection)) {
      throw cannotKeep();
    }
    if (!hasFiles || !entries.containsKey(HEAD)) {
      return Optional.empty();
    }
    String[] head = entries.get(HEAD).split(" ", 4);
    if (head.length < 4 || !head[0].equals(FORMAT)) {
      throw TeckelException.failed(
          sink.problem(
                  ErrorCode.UNSUPPORTED,
                  "has a checkpoint beside "
                      + sink.place()
                      + " that is damaged, or of a later release")
              .withHelp(
                  "use the release that wrote it, or delete the table's rows in `"
                      + StateTable.NAME
                      + "` to start afresh"));
    }
    return dialect.watch(connection, table).isSameTable(head[2])
        ? Optional.of(head[3])
        : Optional.empty();
  }

  private final class Stored implements Checkpoint.Stored {
    private final Set<String> names;
    private final String mark;
    private @Nullable Path folder;

    Stored(Set<String> names, String mark) {
      this.names = Collections.unmodifiableSet(names);
      this.mark = mark;
    }

    @Override
    public Set<String> names() {
      return names;
    }

    @Override
    public boolean isCurrent() {
      try {
        if (trusted.isEmpty()
            && !mark.equals(UNKNOWN)
            && mark.equals(sink.look(connection -> dialect.watch(connection, table).mark(), ""))) {
          trusted = Optional.of(mark);
        }
        return trusted.isPresent();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    @Override
    public synchronized Path fetch(String name) throws IOException {
      if (!names.contains(name)) {
        throw new NoSuchFileException(name);
      }
      if (folder == null) {
        folder = database.run().folder();
      }
      Path copy = folder.resolve(name);
      if (!Files.exists(copy)
          && !sink.look(
              connection -> new CheckpointTable(connection, dialect, table).read(name, copy),
              false)) {
        Files.deleteIfExists(copy);
        throw sink.changed();
      }
      return copy;
    }
  }

  private static boolean keeps(CommitRequest request) {
    return !request.state().isEmpty() || request.checkpoint().isPresent();
  }

  private boolean changes(Connection connection, CommitRequest request, boolean isNew)
      throws SQLException {
    return keeps(request)
        || ((isNew || sink.replacesAll())
            && dialect.exists(connection, table.sibling(StateTable.NAME)));
  }

  /** Where creating a table would commit, creates those that {@link #write} needs beforehand. */
  void reserve(Connection connection, CommitRequest request, boolean isNew) throws SQLException {
    try {
      if (changes(connection, request, isNew)) {
        StateTable entries = new StateTable(connection, dialect, table);
        // Another run may have made or dropped it since this transaction first saw the catalogue.
        connection.commit();
        entries.create();
        reserved.add(entries);
      }
      if (request.checkpoint().isPresent()) {
        CheckpointTable files = new CheckpointTable(connection, dialect, table);
        files.create();
        reserved.add(files);
      }
    } catch (SQLException failure) {
      deny(request, failure);
    }
  }

  /** After the last table is created, since that would let go of them. */
  void holdReserved(CommitRequest request) throws SQLException {
    try {
      for (SideTable side : reserved) {
        side.hold();
      }
    } catch (SQLException failure) {
      deny(request, failure);
    }
  }

  /** A run goes on without its receipt if the login may not write one, and not without more. */
  private void deny(CommitRequest request, SQLException failure) throws SQLException {
    if (!request.hasOnlyReceipts() || !JdbcStatements.isDenied(failure)) {
      throw failure;
    }
    reserved.clear();
    if (keeps(request)) {
      database
          .run()
          .report(
              Diagnostic.note(
                  "output `"
                      + sink.output().name()
                      + "` may not write the table `"
                      + StateTable.NAME
                      + "`, so a run that is killed after its commit cannot be told from one that ended"));
    }
  }

  /** Drops what was reserved for a transaction that has failed. */
  void dropReserved(Connection fresh) throws SQLException {
    if (!reserved.isEmpty()) {
      new StateTable(fresh, dialect, table).dropIfEmpty();
      new CheckpointTable(fresh, dialect, table).dropIfEmpty();
    }
  }

  /**
   * Before any row changes, fails if another writer has changed rows that the run takes for the
   * checkpoint's. The next checkpoint would pass that change off as the run's own.
   */
  void beforeLoad(Connection connection) throws SQLException {
    TableWatch watch = dialect.watch(connection, table);
    if (trusted.isPresent() && !sink.replacesAll()) {
      watch.lock();
      if (!trusted.get().equals(watch.mark())) {
        throw sink.changed();
      }
    }
    if (!dialect.exists(connection, table.sibling(StateTable.NAME)) || sink.replacesAll()) {
      watch.stop();
    }
  }

  /** After the last row of the transaction, and before the lock that all runs share. */
  void afterLoad(Connection connection, CommitRequest request) throws SQLException {
    if (request.checkpoint().isEmpty()) {
      return;
    }
    JdbcStatements.Attempt undo = JdbcStatements.savepoint(connection);
    try {
      written = dialect.watch(connection, sink.target()).nextMark();
    } catch (SQLException failure) {
      if (!JdbcStatements.isDenied(failure)) {
        throw failure;
      }
      undo.run();
    }
  }

  /**
   * The last step before the commit, as it takes a lock that all runs share.
   *
   * @param isNew whether the table was just created, so that any state is that of a dropped one
   */
  void write(Connection connection, CommitRequest request, boolean isNew)
      throws SQLException, IOException {
    boolean ends = request.checkpoint().isEmpty() && (isNew || sink.replacesAll());
    if (dialect.commitsDefinitions() ? reserved.isEmpty() : !changes(connection, request, isNew)) {
      return;
    }
    JdbcStatements.Attempt undo = JdbcStatements.savepoint(connection);
    try {
      StateTable entries = new StateTable(connection, dialect, table);
      Map<String, String> found = entries.write(request.state(), isNew);
      if (request.conflictsWith(version(found))) {
        throw sink.changed();
      }
      if (request.checkpoint().isPresent()) {
        entries.write(Map.of(HEAD, exchange(connection, found, request.checkpoint().get())), false);
        entries.delete(Set.of(TableWatch.CHANGED));
      } else if (ends && (isNew || found.containsKey(HEAD))) {
        dialect.watch(connection, table).stop();
        CheckpointTable files = new CheckpointTable(connection, dialect, table);
        files.keepOnly(Set.of());
        entries.delete(Set.of(HEAD, TableWatch.CHANGED));
        if (!dialect.commitsDefinitions()) {
          files.dropIfEmpty();
          entries.dropIfEmpty();
        }
      }
    } catch (SQLException failure) {
      deny(request, failure);
      undo.run();
    }
  }

  /** Puts a checkpoint's files in the place of the old ones, and gives its entry. */
  private String exchange(Connection connection, Map<String, String> found, Checkpoint checkpoint)
      throws SQLException, IOException {
    CheckpointTable files = new CheckpointTable(connection, dialect, table);
    files.create();
    Set<String> kept = new TreeSet<>(checkpoint.kept());
    kept.removeAll(checkpoint.added().keySet());
    if (!kept.isEmpty() && (!found.containsKey(HEAD) || !files.names().containsAll(kept))) {
      throw sink.changed();
    }
    files.keepOnly(kept);
    files.add(checkpoint.added());
    return String.join(
        " ",
        FORMAT,
        Long.toHexString(ThreadLocalRandom.current().nextLong()),
        dialect.watch(connection, table).start(),
        written);
  }
}
