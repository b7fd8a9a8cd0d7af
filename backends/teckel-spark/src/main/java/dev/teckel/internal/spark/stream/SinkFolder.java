package dev.teckel.internal.spark.stream;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder of a file sink, where the client can see it. Spark commits a batch by listing its
 * files in a log there, which only Spark's own readers consult.
 */
final class SinkFolder {
  private static final String LOG = "_spark_metadata";
  private static final Pattern BATCH = Pattern.compile("[0-9]+(\\.compact)?");
  private static final Pattern PART =
      Pattern.compile("part-[0-9]+-[0-9a-f-]{36}[-.]c[0-9]+[\\w.]*");

  private final Path folder;
  private final Origin origin;

  SinkFolder(Path folder, Origin origin) {
    this.folder = folder;
    this.origin = origin;
  }

  /** Refuses a folder that holds what no stream wrote. */
  void refuseOtherData() throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw refusal("is a file, and a stream writes a folder", "give it a folder of its own");
    }
    if (!Files.exists(folder.resolve(LOG))
        && names(folder).stream().anyMatch(name -> !isHidden(name))) {
      throw refusal(
          "holds files that no stream wrote, which Spark would no longer read",
          "give it a folder of its own");
    }
  }

  /**
   * Refuses a checkpoint that does not belong with the folder. Spark would skip, without a word,
   * each batch whose number is in the folder's log.
   */
  void refuseMismatch(Path checkpoint) throws IOException {
    boolean written = !batches(folder.resolve(LOG)).isEmpty();
    if (written && batches(checkpoint.resolve("offsets")).isEmpty()) {
      throw refusal(
          "was written with another checkpoint, so rows would be lost",
          "restore that checkpoint, or remove the folder to start again");
    }
    if (!written && !batches(checkpoint.resolve("commits")).isEmpty()) {
      throw refusal(
          "lacks the rows that its checkpoint counts as written",
          "restore the folder, or remove the checkpoint to start again");
    }
  }

  /** The part files that are not committed, as yet. */
  List<Path> uncommitted() throws IOException {
    List<Path> parts = new ArrayList<>();
    gather(folder, parts);
    return withoutCommitted(parts);
  }

  /**
   * Hides what a killed run wrote and did not commit, since its rows are written again.
   *
   * @param suspects what {@link #uncommitted} gave before this run started. The last run may have
   *     gone on, and committed some of them, until this one took its place.
   * @return how many files were hidden
   */
  int hide(List<Path> suspects) throws IOException {
    int hidden = 0;
    for (Path part : withoutCommitted(suspects)) {
      try {
        Files.move(part, part.resolveSibling("." + part.getFileName() + ".uncommitted"));
        hidden++;
      } catch (java.nio.file.NoSuchFileException removed) {
        // The last run cleaned up after itself.
      }
    }
    return hidden;
  }

  private List<Path> withoutCommitted(List<Path> parts) throws IOException {
    Set<String> open = new HashSet<>();
    parts.forEach(part -> open.add(String.valueOf(part.getFileName())));
    for (String batch : open.isEmpty() ? List.<String>of() : batches(folder.resolve(LOG))) {
      try (Stream<String> entries = Files.lines(folder.resolve(LOG).resolve(batch))) {
        entries
            .flatMap(entry -> PART.matcher(entry).results())
            .forEach(name -> open.remove(name.group()));
      }
    }
    return parts.stream()
        .filter(part -> open.contains(String.valueOf(part.getFileName())))
        .toList();
  }

  private static void gather(Path within, List<Path> parts) throws IOException {
    for (String name : names(within)) {
      if (PART.matcher(name).matches()) {
        parts.add(within.resolve(name));
      } else if (name.contains("=")) {
        gather(within.resolve(name), parts);
      }
    }
  }

  private static List<String> batches(Path log) throws IOException {
    return names(log).stream().filter(name -> BATCH.matcher(name).matches()).toList();
  }

  private static List<String> names(Path within) throws IOException {
    if (!Files.isDirectory(within)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(within)) {
      return entries.map(entry -> String.valueOf(entry.getFileName())).toList();
    }
  }

  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  private TeckelException refusal(String problem, String help) {
    return TeckelException.failed(
        Diagnostic.error(ErrorCode.PATH, "the path of output `" + origin.asset() + "` " + problem)
            .withHelp(help)
            .at(origin));
  }
}
