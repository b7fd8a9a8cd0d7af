package dev.teckel.internal.files.publish;

import dev.teckel.model.WriteMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * How staged parts join or replace those of a folder, in whichever store.
 *
 * @param added each staged part, by its place in the folder
 * @param stale the old files that go, some perhaps by being replaced
 */
public record FolderPlan(Map<Path, Path> added, Set<Path> stale) {
  public static FolderPlan of(FileTarget target, ExistingFiles contents, Path staged)
      throws IOException {
    Path folder = contents.destination();
    boolean appends = target.output().mode() == WriteMode.APPEND;
    Map<List<String>, List<Path>> oldByPartition =
        contents.files().keySet().stream()
            .collect(Collectors.groupingBy(file -> PartFiles.partition(folder.relativize(file))));
    Map<Path, Path> added = new LinkedHashMap<>();
    Set<Path> stale = new TreeSet<>();
    stagedByPartition(staged)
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
                added.put(
                    home.resolve(PartFiles.name(number++, target.options().extension())),
                    staged.resolve(part));
              }
              stale.addAll(appends ? List.of() : old);
            });
    if (!appends && !target.options().dynamic()) {
      stale.addAll(contents.files().keySet());
    }
    stale.forEach(file -> target.requireReplaceable(contents, file));
    return new FolderPlan(added, stale);
  }

  /**
   * The parts that the backend wrote, without its markers, each partition's in the order of their
   * numbers.
   */
  private static Map<List<String>, List<Path>> stagedByPartition(Path staged) throws IOException {
    return Disk.files(staged).keySet().stream()
        .map(staged::relativize)
        .filter(file -> !PartFiles.isHidden(file.getFileName()))
        .sorted(Comparator.comparingLong(PartFiles::number))
        .collect(
            Collectors.groupingBy(PartFiles::partition, LinkedHashMap::new, Collectors.toList()));
  }
}
