package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.Workspace;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A destination, and the hidden folder that holds its lock and what runs have staged for it. That
 * folder is the destination's sibling, or lies inside it where a sibling will not do.
 */
record Place(Path destination, Path control) implements Comparable<Place> {
  static final String SUFFIX = ".teckel-staging";

  static Place beside(Path destination) {
    return new Place(
        destination, destination.resolveSibling("." + destination.getFileName() + SUFFIX));
  }

  static Place inside(Path destination) {
    return new Place(destination, destination.resolve(SUFFIX));
  }

  /**
   * Where a run stages: beside the destination, unless that is another disk, closed to it, or
   * outside its roots.
   */
  static Place choose(Path destination, Workspace workspace) throws IOException {
    Path parent = Disk.parent(destination);
    boolean inside =
        Files.isDirectory(destination)
            && (parent.equals(destination)
                || !Files.isWritable(parent)
                || !workspace.allows(parent)
                || Disk.isMountPoint(destination));
    return inside ? inside(destination) : beside(destination);
  }

  /** The place that a hidden folder belongs to, if it is one of ours. */
  static Optional<Place> ofControl(Path control) {
    String name = String.valueOf(control.getFileName());
    if (name.equals(SUFFIX)) {
      return Optional.of(inside(Disk.parent(control)));
    }
    if (!name.startsWith(".") || !name.endsWith(SUFFIX)) {
      return Optional.empty();
    }
    String destination = name.substring(1, name.length() - SUFFIX.length());
    return Set.of("", ".", "..").contains(destination)
        ? Optional.empty()
        : Optional.of(beside(control.resolveSibling(destination)));
  }

  /** The hidden folder, beside the other, that has a file for each entry of the state. */
  Path state() {
    String name = control.getFileName().toString();
    return control.resolveSibling(
        name.substring(0, name.length() - SUFFIX.length()) + ".teckel-state");
  }

  boolean isInside() {
    return control.startsWith(destination);
  }

  /** What runs, live or dead, have staged here. */
  List<Stage> stages() throws IOException {
    List<Stage> stages = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(control)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (name.startsWith(Stage.RUN_PREFIX)) {
          stages.add(new Stage(this, name));
        }
      }
    } catch (NoSuchFileException nothingStaged) {
      return List.of();
    }
    return stages;
  }

  /** The order in which every run takes locks. */
  @Override
  public int compareTo(Place other) {
    int byPath = destination.compareTo(other.destination);
    return byPath != 0 ? byPath : Boolean.compare(isInside(), other.isInside());
  }
}
