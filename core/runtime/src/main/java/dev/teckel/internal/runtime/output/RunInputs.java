package dev.teckel.internal.runtime.output;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The inputs of a run, as they bear on its outputs. */
final class RunInputs {
  /** Local files of so many bytes in all are known by their content, and more by size and age. */
  private static final long MOST_COMPARED = 64 << 20;

  private final Workspace workspace;
  private final Map<InputSource, String> places = new LinkedHashMap<>();
  private final Map<InputSource, List<Path>> files = new HashMap<>();

  RunInputs(List<InputSource> inputs, Workspace workspace) {
    this.workspace = workspace;
    for (InputSource input : inputs) {
      Location location = Location.of(input);
      String path = absolute(input);
      places.put(
          input,
          location instanceof Location.Pipe
              ? "standard input/"
              : location.isDatabase()
                  ? table(path, new OptionValues(input))
                  : Overlaps.place(path.replaceFirst("/[^/]*[*?{\\[].*$", "/")));
    }
  }

  private String absolute(InputSource input) {
    try {
      return Location.of(input).isLocal()
          ? workspace.resolve(input.path(), input.origin()).toString()
          : input.path();
    } catch (TeckelException reportedWhenOpened) {
      return "nowhere://";
    }
  }

  /** With paths that are absolute, or are URIs. */
  List<InputSource> located() {
    return places.keySet().stream().map(input -> input.withPath(absolute(input))).toList();
  }

  private static String table(String path, OptionValues options) {
    String table = options.table().map(name -> name + "/").orElse("");
    return (options.text("url").orElse(path) + "/" + table).toLowerCase(Locale.ROOT);
  }

  /** A text that ends in a slash, and starts with that of every place around it. */
  private String place(OutputSource output) {
    Location location = Location.of(output);
    if (location.isDatabase()) {
      return table(output.path(), new OptionValues(output));
    }
    return Overlaps.place(output, workspace);
  }

  /** Whether an input is the output's destination, or a part of it. */
  boolean lieIn(OutputSource output) {
    String place = place(output);
    return places.values().stream().anyMatch(input -> input.startsWith(place));
  }

  /** Whether an input lies in the destination or around it. */
  boolean overlap(OutputSource output) {
    return lieIn(output) || places.values().stream().anyMatch(place(output)::startsWith);
  }

  /** Whether the run reads the destination, as far as paths and listings tell. */
  boolean read(OutputSource output) {
    if (!Location.of(output).isLocal() || lieIn(output)) {
      return overlap(output);
    }
    return overlap(output)
        && places.keySet().stream()
            .flatMap(input -> files(input).stream())
            .anyMatch(file -> Overlaps.place(file.toString()).startsWith(place(output)));
  }

  private List<Path> files(InputSource input) {
    try {
      return files.computeIfAbsent(input, unlisted -> InputFiles.of(input, workspace));
    } catch (TeckelException reportedWhenOpened) {
      return List.of();
    }
  }

  /**
   * Gives a digest of the inputs, without what the run itself changes. Local files are looked at
   * now, before they are read. The others tell their versions as they are read.
   */
  Supplier<String> version(List<OutputSource> outputs, Optional<RunConnectors> connectors) {
    List<String> written = outputs.stream().map(this::place).toList();
    List<String> around = outputs.stream().filter(this::overlap).map(this::place).toList();
    List<InputSource> others = new ArrayList<>();
    List<Path> local = new ArrayList<>();
    places.forEach(
        (input, place) -> {
          if (written.stream().anyMatch(place::startsWith)) {
            return;
          }
          if (isLocalFiles(input)) {
            local.addAll(files(input));
          } else {
            others.add(input.withPath(absolute(input)));
          }
        });
    local.removeIf(
        file ->
            around.stream().anyMatch(place -> Overlaps.place(file.toString()).startsWith(place)));
    String ofLocal = version(local);
    return () -> {
      Digest digest = new Digest().add(ofLocal);
      others.forEach(
          input ->
              digest.add(
                  connectors
                      .flatMap(run -> run.inputVersion(input))
                      .orElseGet(RunInputs::unknown)));
      return digest.toString();
    };
  }

  /** A digest of the local files that the run both reads and writes, as they are now. */
  String versionOfWritten(List<OutputSource> outputs) {
    List<String> written = outputs.stream().map(this::place).toList();
    List<Path> local = new ArrayList<>();
    places.forEach(
        (input, place) -> {
          if (isLocalFiles(input) && written.stream().anyMatch(place::startsWith)) {
            files.remove(input);
            local.addAll(files(input));
          }
        });
    return version(local);
  }

  /** The same for the same destinations. */
  String placesOf(List<OutputSource> outputs) {
    return outputs.stream().map(this::place).toList().toString();
  }

  private static boolean isLocalFiles(InputSource input) {
    return InputFormat.ofFiles(input.format()).isPresent() && Location.of(input).isLocal();
  }

  private String version(List<Path> local) {
    Digest digest = new Digest();
    boolean small = local.stream().mapToLong(file -> file.toFile().length()).sum() <= MOST_COMPARED;
    try {
      for (Path file : local) {
        digest.add(workspace.display(file) + " " + Files.size(file));
        if (small) {
          digest.addContent(file);
        } else {
          digest.add(Long.toString(Files.getLastModifiedTime(file).to(TimeUnit.MICROSECONDS)));
        }
      }
      return digest.toString();
    } catch (IOException reportedWhenOpened) {
      return unknown();
    }
  }

  /** A version that no other run has. */
  private static String unknown() {
    return Long.toString(ThreadLocalRandom.current().nextLong());
  }
}
