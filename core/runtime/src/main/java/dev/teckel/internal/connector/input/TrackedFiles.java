package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.input.FileHistory.SeenFile;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.InferredText;
import dev.teckel.internal.files.read.dataset.NearlyTyped;
import dev.teckel.model.diagnostic.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The files of an input, compared with what earlier runs found of them. */
final class TrackedFiles {
  private final FileHistory earlier;
  private final List<InputFile> files;
  private final Map<String, SeenFile> now = new ConcurrentHashMap<>();
  private final Set<String> orderedText = ConcurrentHashMap.newKeySet();
  private final Set<String> gone = new LinkedHashSet<>();
  private final Outlines outlines;

  /**
   * Reads the files whose stamps are new.
   *
   * @param countsGoneFiles whether the types are also those of the files that are gone or were
   *     replaced
   */
  TrackedFiles(
      RunConnectors run,
      FileHistory earlier,
      boolean countsGoneFiles,
      List<InputFile> files,
      Function<InputFile, String> stamps,
      Function<InputFile, String> versions) {
    this.earlier = earlier;
    this.files = files;
    Map<String, List<SeenFile>> byName =
        earlier.files().stream().collect(Collectors.groupingBy(SeenFile::name));
    List<InputFile> written = new ArrayList<>();
    for (InputFile file : files) {
      String stamp = stamps.apply(file);
      byName.getOrDefault(file.display(), List.of()).stream()
          .filter(seen -> !stamp.isEmpty() && seen.stamp().equals(stamp))
          .findFirst()
          .ifPresentOrElse(seen -> now.put(file.display(), seen), () -> written.add(file));
    }
    run.forEach(
        written,
        file ->
            now.put(
                file.display(),
                new SeenFile(
                    file.display(), stamps.apply(file), versions.apply(file), Optional.empty())));
    Map<String, String> known = new HashMap<>();
    gone.addAll(countsGoneFiles ? earlier.formerOutlines() : List.of());
    for (SeenFile seen : earlier.files()) {
      SeenFile current = now.get(seen.name());
      if (current != null && current.version().equals(seen.version())) {
        seen.outline().ifPresent(outline -> known.put(seen.name(), outline));
      } else if (countsGoneFiles) {
        seen.outline().ifPresent(gone::add);
      }
    }
    outlines =
        new Outlines(files.stream().map(InputFile::display).toList(), known, List.copyOf(gone));
  }

  Outlines outlines() {
    return outlines;
  }

  /** Those that must be opened to know the input's types. */
  List<InputFile> unknown() {
    return files.stream().filter(file -> !outlines.knows(file.display())).toList();
  }

  /**
   * Whether a column of text is nearly typed. Only the opened files are asked, if an earlier run
   * found the others in order and these raise no doubt.
   */
  InferredText judged(Origin input, InferredText ofOpened, Supplier<Dataset> all) {
    String column = ofOpened.column();
    return new InferredText(
        input,
        column,
        () -> {
          Optional<NearlyTyped> doubt =
              earlier.orderedText().contains(column) && ofOpened.nearlyTyped().isEmpty()
                  ? Optional.empty()
                  : all.get().inferredText().stream()
                      .filter(text -> text.column().equals(column))
                      .findFirst()
                      .flatMap(InferredText::nearlyTyped);
          if (doubt.isEmpty()) {
            orderedText.add(column);
          }
          return doubt;
        });
  }

  /** The files as they are now, once their types are settled. */
  FileHistory history() {
    return new FileHistory(
        files.stream()
            .map(file -> Objects.requireNonNull(now.get(file.display())))
            .map(
                seen ->
                    new SeenFile(
                        seen.name(),
                        seen.stamp(),
                        seen.version(),
                        Optional.of(outlines.of(seen.name()))))
            .toList(),
        orderedText,
        List.copyOf(gone));
  }
}
