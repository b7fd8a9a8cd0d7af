package dev.teckel.internal.files.publish;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A folder with a file for each entry of a destination's state, and below it the files of the
 * checkpoint. A stage has one too, which holds what its commit adds.
 */
record StateFolder(Path path) {
  private Path checkpointFiles() {
    return path.resolve(".checkpoint");
  }

  Map<String, String> entries() throws IOException {
    Map<String, String> entries = new TreeMap<>();
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(path, "[!.]*")) {
        for (Path file : files) {
          read(file).ifPresent(text -> entries.put(file.getFileName().toString(), text));
        }
      } catch (NoSuchFileException removed) {
        // Its last entry has just gone.
      }
    }
    return entries;
  }

  /** Nothing if its run has just ended. */
  private static Optional<String> read(Path file) throws IOException {
    try (InputStream text = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.of(new String(text.readAllBytes(), StandardCharsets.UTF_8));
    } catch (NoSuchFileException removed) {
      return Optional.empty();
    }
  }

  Optional<Path> checkpointFile(String file) {
    return Optional.of(checkpointFiles().resolve(file))
        .filter(found -> Files.isRegularFile(found, LinkOption.NOFOLLOW_LINKS))
        .filter(found -> !Files.isSymbolicLink(checkpointFiles()));
  }

  /** Puts on disk what a commit adds. */
  void write(Changes changes) throws IOException {
    for (Map.Entry<String, String> entry : changes.state().entrySet()) {
      Files.writeString(Files.createDirectories(path).resolve(entry.getKey()), entry.getValue());
    }
    for (Map.Entry<String, Path> file : changes.checkpointFiles().entrySet()) {
      Files.copy(
          file.getValue(), Files.createDirectories(checkpointFiles()).resolve(file.getKey()));
    }
    if (!changes.state().isEmpty()) {
      Disk.syncTree(path);
    }
  }

  /**
   * Moves what is left here to the destination's state, which then sheds the files that no longer
   * count. Gives the folders that have changed.
   */
  List<Path> moveTo(Place place, Consumer<Path> applied) throws IOException {
    if (!Disk.exists(path)) {
      return List.of();
    }
    StateFolder kept = new StateFolder(place.state());
    for (Path folder : List.of(kept.path, kept.checkpointFiles())) {
      if (Files.isSymbolicLink(folder)) {
        throw new IOException("`" + folder + "` is a link");
      }
    }
    if (Disk.exists(checkpointFiles())) {
      // A checkpoint may hold totals of the rows.
      Disk.restrictLike(place.destination(), Files.createDirectories(kept.checkpointFiles()));
    }
    for (Path file : Disk.files(path).keySet()) {
      Path target = kept.path.resolve(path.relativize(file));
      Files.createDirectories(Disk.parent(target));
      applied.accept(Files.move(file, target, StandardCopyOption.ATOMIC_MOVE));
    }
    kept.tidy(applied);
    return List.of(kept.checkpointFiles(), kept.path, Disk.parent(kept.path));
  }

  private void tidy(Consumer<Path> applied) throws IOException {
    Path entry = path.resolve(CheckpointEntry.NAME);
    String text = read(entry).orElse("");
    Set<String> needed;
    try {
      needed = CheckpointEntry.files(text);
    } catch (IOException ofAnotherVersion) {
      return;
    }
    for (Path file : Disk.files(checkpointFiles()).keySet()) {
      if (!needed.contains(file.getFileName().toString())) {
        Files.delete(file);
        applied.accept(file);
      }
    }
    if (text.isEmpty()) {
      Files.deleteIfExists(entry);
    }
    Disk.prune(checkpointFiles(), 2);
  }
}
