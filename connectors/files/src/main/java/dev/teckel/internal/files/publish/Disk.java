package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.read.ReadWorkers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** File operations that tolerate another run doing the same. */
public final class Disk {
  private static final Logger LOG = LoggerFactory.getLogger(Disk.class);

  private static final int SYNCING_THREADS = 16;

  private Disk() {}

  /** The files at or below a path, in order, without following links. */
  public static SortedMap<Path, Fingerprint> files(Path top) throws IOException {
    SortedMap<Path, Fingerprint> files = new TreeMap<>();
    Files.walkFileTree(
        top,
        new TolerantVisitor() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.equals(Place.inside(top).control())
                    || folder.equals(Place.inside(top).state())
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            files.put(file, Fingerprint.of(attributes));
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  /** Removes a file or a folder, if it is there. */
  public static void deleteTree(Path top) throws IOException {
    Files.walkFileTree(
        top,
        new TolerantVisitor() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            Files.deleteIfExists(file);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
              throws IOException {
            Files.deleteIfExists(folder);
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** Removes a folder and up to {@code levels - 1} of its parents, as far as they are empty. */
  static void prune(Path folder, int levels) {
    Path next = folder;
    for (int i = 0; i < levels && next != null; i++, next = next.getParent()) {
      try {
        if (Files.isDirectory(next, LinkOption.NOFOLLOW_LINKS)) {
          Files.delete(next);
        }
      } catch (IOException inUse) {
        return;
      }
    }
  }

  /** Whether a rename into this folder from its parent would cross file systems. */
  static boolean isMountPoint(Path folder) throws IOException {
    Path mounts = Path.of("/proc/self/mountinfo");
    if (!Files.isReadable(mounts)) {
      return !Files.getFileStore(folder).equals(Files.getFileStore(parent(folder)));
    }
    // Only this list shows a bind mount of the same disk, which a rename cannot cross either.
    String field = folder.toString().replace("\\", "\\134").replace(" ", "\\040");
    return new String(Files.readAllBytes(mounts), StandardCharsets.UTF_8)
            .lines()
            .anyMatch(mount -> mount.split(" ", -1)[4].equals(field))
        || !Files.getAttribute(folder, "unix:dev")
            .equals(Files.getAttribute(parent(folder), "unix:dev"));
  }

  public static Path parent(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  static boolean exists(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  /**
   * Makes a file's content, or a folder's entries, survive a loss of power. Ctrl-C does not stop it
   * halfway.
   */
  static void sync(Path path) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
          channel.force(true);
          return;
        } catch (ClosedByInterruptException interruption) {
          interrupted |= Thread.interrupted();
        }
      }
    } catch (IOException failure) {
      if (Files.isRegularFile(path)) {
        throw failure;
      }
      LOG.debug("this file system does not sync folders: {}", failure.getClass().getName());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Syncs the files at or below a path, and the folders that hold them. */
  public static void syncTree(Path top) throws IOException {
    Set<Path> paths = new LinkedHashSet<>();
    for (Path file : files(top).keySet()) {
      for (Path path = file; path.startsWith(top); path = parent(path)) {
        paths.add(path);
      }
    }
    syncAll(paths);
  }

  /**
   * A disk commits the requests that wait together, so thousands of partitions take a fifth of the
   * time.
   */
  public static void syncAll(Collection<Path> paths) throws IOException {
    List<Path> all = List.copyOf(paths);
    try {
      new ReadWorkers(SYNCING_THREADS)
          .map(
              all.size(),
              i -> {
                try {
                  sync(all.get(i));
                  return all.get(i);
                } catch (IOException failure) {
                  throw new UncheckedIOException(failure);
                }
              });
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  /**
   * Gives a file the permissions of the one that it replaces, and its owner and group where this
   * user may.
   */
  static void inheritAccess(Path replaced, Path replacement) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(replacement, PosixFileAttributeView.class);
    if (view == null || !Files.isRegularFile(replaced, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(replaced, PosixFileAttributes.class);
    if (!view.readAttributes().permissions().equals(old.permissions())) {
      view.setPermissions(old.permissions());
    }
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException notAllowed) {
      LOG.debug("a file passes to the user who replaces it: {}", notAllowed.getClass().getName());
    }
  }

  /** Closes a folder to the group or to others if the model is closed to them. */
  static void restrictLike(Path model, Path folder) throws IOException {
    if (!Files.exists(model)
        || Files.getFileAttributeView(model, PosixFileAttributeView.class) == null) {
      return;
    }
    Set<PosixFilePermission> allowed = Files.getPosixFilePermissions(model);
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(folder);
    boolean changed =
        !allowed.contains(PosixFilePermission.OTHERS_READ)
            && permissions.removeAll(PosixFilePermissions.fromString("------rwx"));
    changed |=
        !allowed.contains(PosixFilePermission.GROUP_READ)
            && permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
    if (changed) {
      Files.setPosixFilePermissions(folder, permissions);
    }
  }

  private static class TolerantVisitor extends SimpleFileVisitor<Path> {
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
      // Every ext4 volume has a lost+found that only root may open.
      if (failure instanceof NoSuchFileException || file.endsWith("lost+found")) {
        return FileVisitResult.CONTINUE;
      }
      throw failure;
    }
  }
}
