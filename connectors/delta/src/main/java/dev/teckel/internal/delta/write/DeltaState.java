package dev.teckel.internal.delta.write;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.StateFiles;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * The state of a table, in a folder that readers and {@code VACUUM} pass over. The log cannot hold
 * it, since removing an entry would then take a version. A commit names its entries by an id in its
 * {@code engineInfo}.
 */
final class DeltaState extends StateFiles {
  private static final String FOLDER = "_teckel_state";
  private static final int MOST_TRIES = 10;

  private final ConnectorContext run;
  private final TableStore store;

  DeltaState(ConnectorContext run, TableStore store) {
    this.run = run;
    this.store = store;
  }

  /** An id for a try at committing a version. */
  static String newCommit(long version) {
    return version + "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  long position(String commit, long latest) throws IOException {
    long version = commit.matches("\\d{1,18}-\\w+") ? Long.parseLong(commit.split("-", 2)[0]) : -1;
    if (version < 0 || version > latest) {
      return -1;
    }

    try (Stream<String> actions = Files.lines(store.fetch(LoggedCommit.name(version)))) {
      return actions.anyMatch(action -> action.contains(commit)) ? version : -1;
    } catch (NoSuchFileException expired) {
      return version;
    }
  }

  @Override
  protected List<String> list() throws IOException {
    return store.list(FOLDER).stream()
        .map(file -> file.name().substring(FOLDER.length() + 1))
        .toList();
  }

  @Override
  protected Optional<String> read(String file) throws IOException {
    try {
      return Optional.of(Files.readString(store.fetch(FOLDER + "/" + file)));
    } catch (NoSuchFileException | Bucket.Conflict removed) {
      return Optional.empty();
    }
  }

  /** Another run that removes the last entry removes the folder too. */
  @Override
  protected void write(String file, String text) throws IOException {
    Path content = Files.writeString(run.folder().resolve("state"), text);
    for (int tries = 1; ; tries++) {
      try {
        store.replace(FOLDER + "/" + file, content);
        return;
      } catch (NoSuchFileException | FileAlreadyExistsException folderRemoved) {
        if (tries == MOST_TRIES) {
          throw folderRemoved;
        }
      }
    }
  }

  @Override
  protected void delete(List<String> files) throws IOException {
    store.remove(files.stream().map(file -> FOLDER + "/" + file).toList());
  }
}
