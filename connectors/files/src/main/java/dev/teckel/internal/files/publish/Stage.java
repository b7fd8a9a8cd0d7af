package dev.teckel.internal.files.publish;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The folder in which one run stages one output. Its steps are first {@code prepared}, and then
 * renamed {@code journal}; a run is committed from the moment that any of its stages has a journal.
 */
record Stage(Place place, String run) {
  static final String RUN_PREFIX = "run-";

  /**
   * The runs of this process, whose owner files must not be opened twice: closing one would drop
   * its lock.
   */
  static final Set<String> LIVE_HERE = ConcurrentHashMap.newKeySet();

  Path folder() {
    return place.control().resolve(run);
  }

  /** Where the data is written. */
  Path files() {
    return folder().resolve("files");
  }

  private StateFolder state() {
    return new StateFolder(folder().resolve("state"));
  }

  private Path owner() {
    return folder().resolve("owner");
  }

  private Path manifestFile() {
    return folder().resolve("manifest");
  }

  private Path prepared() {
    return folder().resolve("prepared");
  }

  private Path journal() {
    return folder().resolve("journal");
  }

  /**
   * Makes the folder, under the place's lock. The run counts as live until the channel closes or
   * its process dies.
   */
  FileChannel create(Journal.Manifest manifest) throws IOException {
    Files.createDirectory(folder());
    Journal.writeManifest(manifestFile(), this, manifest);
    Files.createDirectory(files());
    Disk.restrictLike(place.destination(), files());
    FileChannel channel =
        FileChannel.open(owner(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      if (channel.tryLock() == null) {
        throw new IOException("another process holds its staging folder");
      }
      return channel;
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  /** Whether the run is over. Ask under the place's lock. */
  boolean isAbandoned() throws IOException {
    if (LIVE_HERE.contains(run)) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(owner(), StandardOpenOption.READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (NoSuchFileException neverOwned) {
      return true;
    }
  }

  Journal.Manifest manifest() throws IOException {
    return Journal.readManifest(manifestFile(), this);
  }

  /** Puts on disk everything that another run needs to finish this one. */
  void prepare(Changes changes) throws IOException {
    if (!Disk.exists(place.destination())) {
      Disk.deleteTree(place.state());
    }
    state().write(changes);
    Journal.writeSteps(prepared(), this, changes.steps());
    for (Path path :
        List.of(
            prepared(),
            manifestFile(),
            files(),
            folder(),
            place.control(),
            Disk.parent(place.control()))) {
      Disk.sync(path);
    }
  }

  boolean isPrepared() {
    return Disk.exists(prepared());
  }

  boolean isCommitted() {
    return Disk.exists(journal());
  }

  void commit() throws IOException {
    rename(prepared(), journal());
  }

  /** Takes a commit back, which is sound only while no step of the run has been applied. */
  void retract() throws IOException {
    rename(journal(), prepared());
  }

  private void rename(Path from, Path to) throws IOException {
    if (Disk.exists(from)) {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
      Disk.sync(folder());
    }
  }

  /** Carries out what is left of the journal, and then removes it. */
  void finish(Consumer<Path> applied) throws IOException {
    if (!isCommitted()) {
      return;
    }
    Path destination = place.destination();
    Set<Path> changed = new LinkedHashSet<>();
    for (FileChange step : Journal.readSteps(journal(), this)) {
      step.apply();
      applied.accept(step.target());
      Path folder = Disk.parent(step.target());
      if (step instanceof FileChange.Remove) {
        Disk.prune(folder, folder.getNameCount() - destination.getNameCount());
      }
      while (changed.add(folder) && folder.startsWith(destination)) {
        folder = Disk.parent(folder);
      }
    }
    changed.addAll(state().moveTo(place, applied));
    Disk.syncAll(changed);
    Files.delete(journal());
  }

  /**
   * Removes the folder; the manifest goes late, so that a run that dies here still says where else
   * it staged.
   */
  void discard() throws IOException {
    Files.deleteIfExists(prepared());
    Disk.deleteTree(files());
    Disk.deleteTree(folder());
  }

  /** Removes the hidden folder and the parents that were made for it, as far as they are empty. */
  void tidy(int madeParents) {
    Disk.prune(place.control(), 1 + madeParents);
  }
}
