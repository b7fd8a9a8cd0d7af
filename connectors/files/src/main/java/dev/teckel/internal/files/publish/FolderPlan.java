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
import java.util.stream.Stream;

/**
 * How staged parts join or replace those of a folder, in whichever store.
 *
 * @param added each staged part, by its place in the folder
 * @param stale the old files that go, some perhaps by being replaced
 */
public record FolderPlan(Map<Path, Path> added, Set<Path> stale) {
  public static FolderPlan of(FileTarget target, ExistingFiles contents, Delivery delivery)
      throws IOException {
    Path folder = contents.destination();
    boolean appends = target.output().mode() == WriteMode.APPEND;
    Map<List<String>, List<Path>> oldByPartition =
        contents.files().keySet().stream()
            .collect(Collectors.groupingBy(file -> PartFiles.partition(folder.relativize(file))));
    Map<Path, Path> added = new LinkedHashMap<>();
    Set<Path> stale = new TreeSet<>(delivery.cleared());
    if (target.replacesAll()) {
      stale.addAll(contents.files().keySet());
    }
    boolean adds = delivery.addsRows() || stale.containsAll(contents.visible());
    Map<List<String>, List<Path>> staged = adds ? stagedByPartition(delivery.staged()) : Map.of();
    for (Map.Entry<List<String>, List<Path>> parts : staged.entrySet()) {
      List<Path> old = oldByPartition.getOrDefault(parts.getKey(), List.of());
      Path home =
          old.isEmpty()
              ? folder.resolve(PartFiles.visibleFolder(parts.getValue().get(0)))
              : Disk.parent(old.get(0));
      stale.addAll(appends ? List.of() : old);
      long number = appends ? old.stream().mapToLong(PartFiles::number).max().orElse(-1) + 1 : 0;
      for (Path part : parts.getValue()) {
        Path file =
            home.resolve(
                PartFiles.piece(part).isPresent()
                    ? part.getFileName().toString()
                    : PartFiles.name(number++, target.options().extension()));
        if (contents.files().containsKey(file) && !stale.contains(file)) {
          throw new IOException("it already holds `" + folder.relativize(file) + "`");
        }
        added.put(file, delivery.staged().resolve(part));
      }
    }
    added.putAll(delivery.rewritten());
    for (Path file : delivery.rewritten().keySet()) {
      // Hadoop would refuse the new bytes by the checksum of the old.
      Stream.of(file, file.resolveSibling("." + file.getFileName() + ".crc"))
          .filter(old -> contents.files().containsKey(old))
          .forEach(stale::add);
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
