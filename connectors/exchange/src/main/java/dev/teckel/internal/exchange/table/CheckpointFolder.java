package dev.teckel.internal.exchange.table;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.ConnectorContext;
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
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of a table's {@link Checkpoint}. Each try at a commit writes its new files and an index
 * into a folder of its own, and the commit says which index counts. So no file is ever written
 * twice.
 */
public final class CheckpointFolder {
  public static final String FOLDER = "_teckel_checkpoint";
  private static final String INDEX = "index.txt";
  private static final String FORMAT = "teckel-checkpoint 1";

  /** An id is a version times this, plus a random number. So ids grow. */
  private static final long TRIES = 1_000_000_000;

  private static final Pattern FILE = Pattern.compile(FOLDER + "/(\\d{1,18})/.*");

  /**
   * What a checkpoint holds.
   *
   * @param columns a digest of the table's schema
   * @param files by their names, each with the id of the commit that wrote it
   */
  public record Index(long id, String columns, Map<String, Long> files) {
    List<String> paths() {
      return Stream.concat(
              files.entrySet().stream().map(file -> path(file.getValue(), file.getKey())),
              Stream.of(path(id, INDEX)))
          .toList();
    }
  }

  private final ConnectorContext run;
  private final TableStore store;
  private final Supplier<TeckelException> conflict;

  /** What has been written for a commit that is yet to be made. */
  private Optional<Index> offered = Optional.empty();

  /**
   * @param conflict the failure for a file that another run's commit has removed
   */
  public CheckpointFolder(
      ConnectorContext run, TableStore store, Supplier<TeckelException> conflict) {
    this.run = run;
    this.store = store;
    this.conflict = conflict;
  }

  private static String path(long id, String name) {
    return FOLDER + "/" + id + "/" + name;
  }

  /** An id for a try at committing a version. Unless it is offered, it has no index. */
  public static long newId(long version) {
    return version * TRIES + ThreadLocalRandom.current().nextLong(TRIES);
  }

  public static long versionOf(long id) {
    return id / TRIES;
  }

  public static Optional<Index> index(TableStore store, Optional<Long> id) throws IOException {
    if (id.isEmpty()) {
      return Optional.empty();
    }
    List<String> lines;
    try {
      lines = Files.readAllLines(store.fetch(path(id.get(), INDEX)));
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

  /**
   * The checkpoint of an index.
   *
   * @param current as {@link Checkpoint.Stored#isCurrent}
   * @param overtaken whether another commit has been made since the table was described
   */
  public Checkpoint.Stored stored(Index index, BooleanSupplier current, BooleanSupplier overtaken) {
    return new Checkpoint.Stored() {
      @Override
      public Set<String> names() {
        return Collections.unmodifiableSet(index.files().keySet());
      }

      @Override
      public boolean isCurrent() {
        return current.getAsBoolean();
      }

      @Override
      public Path fetch(String name) throws IOException {
        return file(name, false);
      }

      @Override
      public Path data(String name) throws IOException {
        return file(name, true);
      }

      private Path file(String name, boolean forEngine) throws IOException {
        Long id = index.files().get(name);
        if (id == null) {
          throw new NoSuchFileException(name);
        }
        try {
          return forEngine ? store.data(path(id, name)) : store.fetch(path(id, name));
        } catch (NoSuchFileException | Bucket.Conflict removed) {
          if (overtaken.getAsBoolean()) {
            throw conflict.get();
          }
          throw removed;
        }
      }
    };
  }

  /**
   * Writes the files for the commit of a version, unless they are there, and gives their id.
   *
   * @param before the id that counts until then
   */
  public long offer(long next, Optional<Long> before, Checkpoint checkpoint, String columns)
      throws IOException {
    if (offered.isEmpty() || versionOf(offered.get().id()) != next) {
      withdraw();
      long id = newId(next);
      Map<String, Long> files = kept(before, checkpoint.kept());
      Map<String, Path> written = new LinkedHashMap<>();
      checkpoint
          .added()
          .forEach(
              (name, file) -> {
                files.put(name, id);
                written.put(path(id, name), file);
              });
      List<String> lines = new ArrayList<>(List.of(FORMAT, columns));
      files.forEach((name, writer) -> lines.add(name + " " + writer));
      written.put(path(id, INDEX), Files.write(run.folder().resolve(INDEX), lines));
      offered = Optional.of(new Index(id, columns, files));
      store.add(written, false);
    }
    return offered.orElseThrow().id();
  }

  private Map<String, Long> kept(Optional<Long> before, Set<String> names) throws IOException {
    Map<String, Long> files = new TreeMap<>();
    if (!names.isEmpty()) {
      index(store, before).ifPresent(index -> files.putAll(index.files()));
    }
    files.keySet().retainAll(names);
    if (files.size() < names.size()) {
      throw conflict.get();
    }
    return files;
  }

  /** Removes what was written for a commit that is known not to have been made. */
  public void withdraw() throws IOException {
    if (offered.isPresent()) {
      String own = path(offered.get().id(), "");
      store.remove(offered.get().paths().stream().filter(path -> path.startsWith(own)).toList());
      offered = Optional.empty();
    }
  }

  /** After a commit, removes the files that it has replaced, and those of failed tries. */
  public void tidy(long committed) {
    try {
      store.remove(
          store.list(FOLDER).stream()
              .map(TableStore.Entry::name)
              .filter(spent(offered, committed))
              .toList());
    } catch (IOException harmless) {
      // The next commit lists them again.
    }
  }

  /** Tells the files that neither a version nor a commit after it can name. */
  public static Predicate<String> spent(Optional<Index> index, long version) {
    Set<String> named = new HashSet<>(index.map(Index::paths).orElse(List.of()));
    return name -> {
      Matcher file = FILE.matcher(name);
      return file.matches()
          && Long.parseLong(file.group(1)) / TRIES <= version
          && !named.contains(name);
    };
  }
}
