package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.spi.CommitRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A run with one output of each kind. As a program it stops for good after a given step, for a test
 * to kill it there.
 */
final class SampleRun {
  static final Origin ORIGIN = new Origin("t", Span.NONE);

  static final Map<String, String> BEFORE =
      Map.of(
          "a file.csv", "old",
          "added/part-00000.csv", "old",
          "days/day=1/part-00000.csv", "old",
          "days/day=2/part-7.csv", "old",
          "whole/k=1/part-00000.csv", "old",
          "whole/k=9/data_0.csv", "old");

  static final Map<String, String> AFTER =
      Map.of(
          "a file.csv", "new",
          "added/part-00000.csv", "old",
          "added/part-00001.csv", "new",
          "days/day=1/part-00000.csv", "old",
          "days/day=2/part-00000.csv", "new",
          "made/for/it/part-00000.csv", "new",
          "whole/k=1/part-00000.csv", "new");

  static final List<String> DESTINATIONS =
      List.of("a file.csv", "added", "days", "made/for/it", "whole");

  private SampleRun() {}

  /**
   * The arguments are {@code publish} or {@code recover}, the folder, and the number of the step.
   */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    AtomicInteger left = new AtomicInteger(Integer.parseInt(arguments[2]));
    PublishContext surroundings =
        surroundings(
            folder,
            step -> {
              if (left.getAndDecrement() == 0) {
                System.out.println(step);
                awaitEndOfInput();
              }
            });
    if (arguments[0].equals("publish")) {
      publish(surroundings);
    } else {
      new Recovery(surroundings).around(folder.resolve("whole"), ORIGIN);
    }
  }

  private static void awaitEndOfInput() {
    try {
      System.in.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static PublishContext surroundings(Path folder, Consumer<String> trace) {
    return new PublishContext(new Workspace(folder, List.of()), () -> false, note -> {}, trace);
  }

  static Destination destination(
      Workspace workspace, String path, WriteMode mode, Map<String, String> options) {
    OutputSource output = new OutputSource(ORIGIN, "csv", path, mode, options, AssetMetadata.NONE);
    return new Destination(output, WriteOptions.of(output), workspace, List.of());
  }

  static void publish(PublishContext surroundings) throws IOException {
    Workspace workspace = surroundings.workspace();
    Map<Destination, String> parts = new LinkedHashMap<>();
    parts.put(
        destination(workspace, "whole", WriteMode.OVERWRITE, Map.of("partitionBy", "k")),
        "k=1/part-0.csv");
    parts.put(destination(workspace, "a file.csv", WriteMode.OVERWRITE, Map.of()), "");
    parts.put(destination(workspace, "made/for/it", WriteMode.ERROR, Map.of()), "part-0.csv");
    parts.put(destination(workspace, "added", WriteMode.APPEND, Map.of()), "part-0.csv");
    parts.put(
        destination(
            workspace,
            "days",
            WriteMode.OVERWRITE,
            Map.of("partitionBy", "day", "partitionOverwriteMode", "dynamic")),
        "day=2/part-0.csv");
    publish(surroundings, parts, "new");
  }

  /** Stages one file for each destination, at the given path within it, and publishes them. */
  static void publish(PublishContext surroundings, Map<Destination, String> parts, String content)
      throws IOException {
    Publication publication = new Publication(surroundings);
    parts.keySet().forEach(publication::add);
    try {
      Map<Destination, Path> staged = new HashMap<>();
      for (Destination destination : parts.keySet()) {
        staged.put(destination, publication.stage(destination).resolve("data"));
        write(staged.get(destination), Map.of(parts.get(destination), content));
        surroundings.trace().accept("staged " + destination.path());
      }
      for (Destination destination : parts.keySet()) {
        Publication.Planner planner =
            () -> {
              ExistingFiles contents = destination.contents();
              return destination.admits(contents)
                  ? destination.plan(
                      new Delivery(staged.get(destination), true, Set.of()),
                      contents,
                      new CommitRequest(Optional.empty(), Map.of()))
                  : Changes.NONE;
            };
        publication.prepare(destination, planner);
      }
      publication.commit();
    } finally {
      parts.keySet().forEach(publication::abort);
    }
  }

  static void write(Path folder, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
  }

  /** Every file with its content, and every empty folder, hidden or not. */
  static Map<String, String> read(Path folder) throws IOException {
    Map<String, String> found = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.skip(1).toList()) {
        if (!Files.isDirectory(path)) {
          found.put(folder.relativize(path).toString(), Files.readString(path));
        } else if (path.toFile().list().length == 0) {
          found.put(folder.relativize(path).toString(), "(empty folder)");
        }
      }
    }
    return found;
  }
}
