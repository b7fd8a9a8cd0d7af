package dev.teckel.internal.io.publish;

import dev.teckel.internal.io.path.Workspace;
import dev.teckel.model.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out how staged parts join or replace those of a folder. The folder itself stays, so its
 * permissions and whatever else it holds do too. New parts arrive before old ones leave.
 */
final class FolderPlan {
  private final Destination destination;
  private final ExistingFiles contents;
  private final Path folder;
  private final Path staged;
  private final boolean appends;
  private final Map<List<String>, List<Path>> oldByPartition = new HashMap<>();

  FolderPlan(Destination destination, ExistingFiles contents, Path staged) {
    this.destination = destination;
    this.contents = contents;
    this.folder = destination.path();
    this.staged = staged;
    this.appends = destination.output().mode() == WriteMode.APPEND;
    for (Path file : contents.files().keySet()) {
      oldByPartition
          .computeIfAbsent(
              PartFiles.partition(folder.relativize(file)), partition -> new ArrayList<>())
          .add(file);
    }
  }

  List<FileChange> steps() throws IOException {
    Map<Path, Path> sources = new LinkedHashMap<>();
    Set<Path> stale = new TreeSet<>();
    stagedByPartition()
        .forEach(
            (partition, parts) -> {
              List<Path> old = oldByPartition.getOrDefault(partition, List.of());
              Path home =
                  old.isEmpty()
                      ? folder.resolve(PartFiles.visibleFolder(parts.get(0)))
                      : Disk.parent(old.get(0));
              long number =
                  appends ? old.stream().mapToLong(PartFiles::number).max().orElse(-1) + 1 : 0;
              for (Path part : parts) {
                sources.put(
                    home.resolve(PartFiles.name(number++, destination.options().extension())),
                    staged.resolve(part));
              }
              stale.addAll(appends ? List.of() : old);
            });
    if (!contents.exists()) {
      return List.of(wholeFolder(sources));
    }
    if (!appends && !destination.options().dynamic()) {
      stale.addAll(contents.files().keySet());
    }
    stale.forEach(destination::requireReplaceable);
    Stream.concat(sources.keySet().stream(), stale.stream())
        .map(Disk::parent)
        .distinct()
        .forEach(this::requireOwnFolder);

    List<FileChange> steps = new ArrayList<>();
    for (Map.Entry<Path, Path> part : sources.entrySet()) {
      steps.add(Destination.put(part.getValue(), part.getKey(), contents));
    }
    for (Path file : stale) {
      if (!sources.containsKey(file)) {
        steps.add(new FileChange.Remove(file, Objects.requireNonNull(contents.files().get(file))));
      }
    }
    return steps;
  }

  /**
   * The parts that the backend wrote, without its markers, each partition's in the order of their
   * numbers.
   */
  private Map<List<String>, List<Path>> stagedByPartition() throws IOException {
    return Disk.files(staged).keySet().stream()
        .map(staged::relativize)
        .filter(file -> !PartFiles.isHidden(file.getFileName()))
        .sorted(Comparator.comparingLong(PartFiles::number))
        .collect(
            Collectors.groupingBy(PartFiles::partition, LinkedHashMap::new, Collectors.toList()));
  }

  /** A new folder is put together in staging, and appears in one rename. */
  private FileChange wholeFolder(Map<Path, Path> sources) throws IOException {
    Path whole = Files.createDirectory(staged.resolveSibling("folder"));
    Set<Path> folders = new LinkedHashSet<>(List.of(whole));
    for (Map.Entry<Path, Path> part : sources.entrySet()) {
      Path target = whole.resolve(folder.relativize(part.getKey()));
      Files.createDirectories(Disk.parent(target));
      Files.move(part.getValue(), target);
      Path parent = Disk.parent(target);
      while (folders.add(parent)) {
        parent = Disk.parent(parent);
      }
    }
    Disk.syncAll(folders);
    return new FileChange.Put(whole, folder, Optional.empty());
  }

  private void requireOwnFolder(Path partition) {
    if (!Workspace.followLinks(partition).equals(partition)) {
      throw destination.unwritable(
          "its partition `" + folder.relativize(partition) + "` is a link");
    }
    destination.requireWritableFolder(partition);
  }
}
