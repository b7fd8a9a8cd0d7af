package dev.teckel.internal.files.publish;

import dev.teckel.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The locks of destinations, held against other processes and other threads. The operating system
 * releases those of a process that dies, and the lock files are removed on release.
 */
final class Locks implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Locks.class);
  private static final int POLL_MILLIS = 10;
  private static final int POLLS_BEFORE_NOTE = 200;
  private static final int MOST_VANISHED = 200;

  /**
   * Closing any channel to a file drops the whole process's lock on it, so threads take turns
   * before opening one.
   */
  private static final Set<Place> TAKEN = ConcurrentHashMap.newKeySet();

  private final PublishContext context;
  private final Map<Place, List<FileChannel>> held = new LinkedHashMap<>();
  private int vanished;

  Locks(PublishContext context) {
    this.context = context;
  }

  /**
   * Takes what a change to a destination needs. Another run may be staging inside a folder, so that
   * is locked too.
   */
  void takeForChange(Place place) throws IOException {
    take(place);
    if (Files.isDirectory(place.destination()) && Files.isWritable(place.destination())) {
      take(Place.inside(place.destination()));
    }
  }

  /** Waits for one lock. Callers take several in the order of their places. */
  void take(Place place) throws IOException {
    for (int polls = 0; !held.containsKey(place) && !tryTake(place); polls++) {
      context.stopIfCancelled();
      if (polls == POLLS_BEFORE_NOTE) {
        context
            .report()
            .accept(
                Diagnostic.note(
                    "waiting for another run to publish `"
                        + context.workspace().display(place.destination())
                        + "`"));
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException interruption) {
        Thread.currentThread().interrupt();
      }
    }
    context.trace().accept("locked " + place.control());
  }

  private boolean tryTake(Place place) throws IOException {
    if (!TAKEN.add(place)) {
      return false;
    }
    List<FileChannel> channels = new ArrayList<>();
    try {
      if (lockFile(place, channels)) {
        held.put(place, channels);
      }
    } catch (NoSuchFileException removedByLastHolder) {
      // Some file systems say this of whatever is made in them, and waiting would never end.
      if (++vanished > MOST_VANISHED) {
        throw new IOException("no folder can be made there", removedByLastHolder);
      }
    } catch (FileAlreadyExistsException obstacle) {
      // Files.createDirectories also says this of a folder that is removed while it looks.
      if (Disk.exists(Path.of(obstacle.getFile()))
          && !Files.isDirectory(Path.of(obstacle.getFile()))) {
        throw obstacle;
      }
    } finally {
      if (!held.containsKey(place)) {
        release(place, channels);
      }
    }
    return held.containsKey(place);
  }

  private static boolean lockFile(Place place, List<FileChannel> channels) throws IOException {
    Files.createDirectories(place.control());
    if (Files.isSymbolicLink(place.control())) {
      throw new IOException("`" + place.control() + "` is a link");
    }
    channels.add(
        FileChannel.open(
            fileOf(place),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE,
            LinkOption.NOFOLLOW_LINKS));
    if (channels.get(0).tryLock() == null) {
      return false;
    }
    // The last holder may have removed the file since we opened it. Java cannot ask a channel which
    // file it is, but refuses to lock the same one twice.
    channels.add(FileChannel.open(fileOf(place), StandardOpenOption.WRITE));
    try {
      channels.get(1).tryLock();
      return false;
    } catch (OverlappingFileLockException sameFile) {
      return true;
    }
  }

  private static Path fileOf(Place place) {
    return place.control().resolve("lock");
  }

  private static void release(Place place, List<FileChannel> channels) {
    for (FileChannel channel : channels) {
      try {
        channel.close();
      } catch (IOException failure) {
        LOG.debug("a lock did not close cleanly: {}", failure.getClass().getName());
      }
    }
    TAKEN.remove(place);
  }

  @Override
  public void close() {
    held.forEach(
        (place, channels) -> {
          try {
            Files.deleteIfExists(fileOf(place));
          } catch (IOException failure) {
            LOG.debug("a lock file stays until the next run: {}", failure.getClass().getName());
          }
          release(place, channels);
          Disk.prune(place.control(), 1);
          context.trace().accept("unlocked " + place.control());
        });
    held.clear();
  }
}
