package dev.teckel.internal.spark.stream;

import dev.teckel.internal.files.path.SparkLog;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The folder of a file sink, where the client can see it. Spark commits a batch by listing its
 * files in a log there, which only Spark's own readers consult.
 */
final class SinkFolder {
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
    if (!SparkLog.isIn(folder) && names(folder).stream().anyMatch(name -> !isHidden(name))) {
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
    boolean written = !SparkLog.batches(folder.resolve(SparkLog.FOLDER)).isEmpty();
    if (written && SparkLog.batches(checkpoint.resolve("offsets")).isEmpty()) {
      throw refusal(
          "was written with another checkpoint, so rows would be lost",
          "restore that checkpoint, or remove the folder to start again");
    }
    if (!written && !SparkLog.batches(checkpoint.resolve("commits")).isEmpty()) {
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
    return parts.isEmpty()
        ? parts
        : parts.stream().filter(SparkLog.of(folder)::isUncommitted).toList();
  }

  private static void gather(Path within, List<Path> parts) throws IOException {
    for (String name : names(within)) {
      if (SparkLog.isPart(within.resolve(name))) {
        parts.add(within.resolve(name));
      } else if (name.contains("=")) {
        gather(within.resolve(name), parts);
      }
    }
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
