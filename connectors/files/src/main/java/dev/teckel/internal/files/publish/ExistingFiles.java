package dev.teckel.internal.files.publish;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/**
 * What a destination held at one moment.
 *
 * @param files the one file, or every file below the folder; none where the mode does not need to
 *     know
 */
public record ExistingFiles(Path destination, boolean exists, SortedMap<Path, Fingerprint> files) {
  /** The files that a reader would look at, in order. */
  public List<Path> visible() {
    return files.keySet().stream()
        .filter(file -> !PartFiles.isHidden(destination.relativize(file)))
        .toList();
  }

  /** A text that changes with the files, and with the state beside them. */
  public String version(Map<String, String> state) {
    Digest digest = new Digest().add(Boolean.toString(exists)).addState(state);
    files.forEach((file, seen) -> digest.add(file + " " + seen.size() + " " + seen.modified()));
    return digest.toString();
  }

  /** A text that changes with the data files, and with nothing else. */
  String rows() {
    Digest digest = new Digest();
    for (Path file : visible()) {
      Fingerprint seen = Objects.requireNonNull(files.get(file));
      digest.add(destination.relativize(file) + " " + seen.size() + " " + seen.modified());
    }
    return digest.toString();
  }

  /** The checkpoint that a state holds for these files. */
  public CheckpointEntry checkpoint(Map<String, String> state) {
    return state.containsKey(CheckpointEntry.NAME)
        ? CheckpointEntry.in(state, rows(), !visible().isEmpty())
        : new CheckpointEntry("", "");
  }

  /** The data files of some pieces. */
  public List<Path> pieces(Set<String> keys) {
    return visible().stream()
        .filter(
            file ->
                PartFiles.piece(destination.relativize(file)).filter(keys::contains).isPresent())
        .toList();
  }

  /** Whether a file lies in partitions, all of which stand for NULL. */
  public boolean isInPartitionOfNulls(Path file) {
    return Set.copyOf(PartFiles.values(destination.relativize(file)).values())
        .equals(Set.of(Optional.<String>empty()));
  }

  /** The names of the {@code key=value} folders that a file lies in. */
  public List<String> partitionKeys(Path file) {
    return PartFiles.keys(destination.relativize(file));
  }
}
