package dev.teckel.internal.delta;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.ConnectorContext;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.SetTransaction;
import io.delta.kernel.internal.actions.SingleAction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The {@link Checkpoint} of a table, which is not one of those that shorten Delta's log. Each try
 * at a commit writes its new files and an index into a folder of its own, and the log's {@code txn}
 * action says which index counts. So no file is ever written twice.
 */
final class CheckpointFiles {
  static final String FOLDER = "_teckel_checkpoint";
  private static final String APPLICATION = "teckel-checkpoint";
  private static final String INDEX = "index.txt";
  private static final String FORMAT = "teckel-checkpoint 1";

  /** An id is a version times this, plus a random number. So ids grow, as a {@code txn} must. */
  private static final long TRIES = 1_000_000_000;

  private static final Pattern FILE = Pattern.compile(FOLDER + "/(\\d{1,18})/.*");

  /**
   * @param columns a digest of the table's schema
   * @param files by their names, each with the id of the commit that wrote it
   */
  private record Index(long id, String columns, Map<String, Long> files) {
    List<String> paths() {
      return Stream.concat(
              files.entrySet().stream().map(file -> path(file.getValue(), file.getKey())),
              Stream.of(path(id, INDEX)))
          .toList();
    }
  }

  private final ConnectorContext run;
  private final DeltaTable table;
  private final Supplier<TeckelException> conflict;

  /** What has been written for a commit that is yet to be made. */
  private Optional<Index> offered = Optional.empty();

  /**
   * @param conflict the failure for a file that another run's commit has removed
   */
  CheckpointFiles(ConnectorContext run, DeltaTable table, Supplier<TeckelException> conflict) {
    this.run = run;
    this.table = table;
    this.conflict = conflict;
  }

  private static String path(long id, String name) {
    return FOLDER + "/" + id + "/" + name;
  }

  private static String columns(io.delta.kernel.types.StructType schema) {
    return new Digest().add(schema.toJson()).toString();
  }

  private static Optional<Index> index(DeltaTable table, SnapshotImpl version) throws IOException {
    Optional<Long> id = version.getLatestTransactionVersion(table.engine(), APPLICATION);
    if (id.isEmpty()) {
      return Optional.empty();
    }
    List<String> lines;
    try {
      lines = Files.readAllLines(table.store().fetch(path(id.get(), INDEX)));
    } catch (NoSuchFileException none) {
      return Optional.empty();
    }
    if (lines.size() < 2
        || !lines.get(0).equals(FORMAT)
        || !lines.stream().skip(2).allMatch(line -> line.matches("[a-z0-9-]+ \\d{1,18}"))) {
      throw new Unsupported(
          "its `" + path(id.get(), INDEX) + "` is damaged, or of a later release",
          "use the release that wrote it, or remove `" + FOLDER + "` to start afresh");
    }
    Map<String, Long> files = new TreeMap<>();
    lines.stream()
        .skip(2)
        .map(line -> line.split(" ", 2))
        .forEach(file -> files.put(file[0], Long.valueOf(file[1])));
    return Optional.of(new Index(id.get(), lines.get(1), files));
  }

  Optional<Checkpoint.Stored> of(SnapshotImpl version) throws IOException {
    return index(table, version).map(index -> new Stored(index, version));
  }

  private final class Stored implements Checkpoint.Stored {
    private final Index index;
    private final SnapshotImpl version;

    Stored(Index index, SnapshotImpl version) {
      this.index = index;
      this.version = version;
    }

    @Override
    public Set<String> names() {
      return Collections.unmodifiableSet(index.files().keySet());
    }

    @Override
    public boolean isCurrent() {
      return index.columns().equals(columns(version.getSchema()))
          && LongStream.rangeClosed(index.id() / TRIES + 1, version.getVersion())
              .allMatch(later -> table.guarded(() -> LoggedCommit.keepsRows(table.store(), later)));
    }

    @Override
    public Path fetch(String name) throws IOException {
      Long id = index.files().get(name);
      if (id == null) {
        throw new NoSuchFileException(name);
      }
      try {
        return table.store().fetch(path(id, name));
      } catch (NoSuchFileException | Bucket.Conflict removed) {
        if (table.latest().map(SnapshotImpl::getVersion).orElse(-1L) != version.getVersion()) {
          throw conflict.get();
        }
        throw removed;
      }
    }
  }

  /** Writes the files for the commit that follows a version, and gives its action. */
  Row offer(Optional<SnapshotImpl> now, Checkpoint checkpoint, TableLayout layout)
      throws IOException {
    long next = DeltaTable.number(now) + 1;
    if (offered.isEmpty() || offered.get().id() / TRIES != next) {
      withdraw();
      long id = newId(next);
      Map<String, Long> files = kept(now, checkpoint.kept());
      Map<String, Path> written = new LinkedHashMap<>();
      checkpoint
          .added()
          .forEach(
              (name, file) -> {
                files.put(name, id);
                written.put(path(id, name), file);
              });
      List<String> lines = new ArrayList<>(List.of(FORMAT, columns(layout.stored())));
      files.forEach((name, writer) -> lines.add(name + " " + writer));
      written.put(path(id, INDEX), Files.write(run.folder().resolve(INDEX), lines));
      offered = Optional.of(new Index(id, lines.get(1), files));
      table.store().add(written, false);
    }
    return action(offered.orElseThrow().id());
  }

  private Map<String, Long> kept(Optional<SnapshotImpl> now, Set<String> names) throws IOException {
    Map<String, Long> files = new TreeMap<>();
    if (now.isPresent() && !names.isEmpty()) {
      index(table, now.get()).ifPresent(index -> files.putAll(index.files()));
    }
    files.keySet().retainAll(names);
    if (files.size() < names.size()) {
      throw conflict.get();
    }
    return files;
  }

  /** The action that ends a version's checkpoint, if it has one. Its id has no index. */
  Optional<Row> end(SnapshotImpl now) {
    return now.getLatestTransactionVersion(table.engine(), APPLICATION)
        .map(unused -> action(newId(now.getVersion() + 1)));
  }

  private static long newId(long version) {
    return version * TRIES + ThreadLocalRandom.current().nextLong(TRIES);
  }

  private static Row action(long id) {
    return SingleAction.createTxnSingleAction(
        new SetTransaction(APPLICATION, id, Optional.of(System.currentTimeMillis())).toRow());
  }

  /** Removes what was written for a commit that is known not to have been made. */
  void withdraw() throws IOException {
    if (offered.isPresent()) {
      String own = path(offered.get().id(), "");
      table
          .store()
          .remove(offered.get().paths().stream().filter(path -> path.startsWith(own)).toList());
      offered = Optional.empty();
    }
  }

  /** After a commit, removes the files that it has replaced, and those of failed tries. */
  void tidy(long committed) {
    try {
      table
          .store()
          .remove(
              table.store().list(FOLDER).stream()
                  .map(TableStore.Entry::name)
                  .filter(spent(offered, committed))
                  .toList());
    } catch (IOException harmless) {
      // The next commit lists them again.
    }
  }

  /** Tells the files that a version has no use for. A later commit may have removed its index. */
  static Predicate<String> spent(DeltaTable table, SnapshotImpl version) throws IOException {
    Optional<Index> index = index(table, version);
    return index.isEmpty() && DeltaTable.number(table.latest()) != version.getVersion()
        ? name -> false
        : spent(index, version.getVersion());
  }

  /** Tells the files that neither a version nor a commit after it can name. */
  private static Predicate<String> spent(Optional<Index> index, long version) {
    Set<String> named = new HashSet<>(index.map(Index::paths).orElse(List.of()));
    return name -> {
      Matcher file = FILE.matcher(name);
      return file.matches()
          && Long.parseLong(file.group(1)) / TRIES <= version
          && !named.contains(name);
    };
  }
}
