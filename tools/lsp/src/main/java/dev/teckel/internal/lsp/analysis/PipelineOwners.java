package dev.teckel.internal.lsp.analysis;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.tools.project.PipelineFiles;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which pipelines a file belongs to: those that include it, or else the one that it is. */
public final class PipelineOwners {

  private static final Pattern OTHER_SECTION =
      Pattern.compile("(?m)^\\W{0,2}(functions|templates|quality|environments)\\W?:");
  private static final Pattern NAMES_FILES = Pattern.compile("\\b(include|file)\\W?:");
  private static final Set<String> UNSEARCHED = Set.of("node_modules", "target", "venv");
  private static final int MOST_ENTRIES = 20_000;
  private static final int MOST_FOLDERS_UP = 3;

  private final Map<Path, Set<Path>> members = new TreeMap<>();
  private final Set<Path> searched = new HashSet<>();
  private final BiFunction<Path, Map<Path, String>, Snapshot> snapshots;

  public PipelineOwners(BiFunction<Path, Map<Path, String>, Snapshot> snapshots) {
    this.snapshots = snapshots;
  }

  /** One that is still being written counts. */
  private static boolean isPipeline(String text) {
    return PipelineFiles.kind(text).compareTo(PipelineFiles.Kind.BEGUN) <= 0;
  }

  /** Whether YAML has any section of a pipeline, or so little that it may yet get one. */
  public static boolean mayBeOurs(String text) {
    return PipelineFiles.kind(text) != PipelineFiles.Kind.OTHER
        || OTHER_SECTION.matcher(text).find()
        || text.lines().filter(line -> line.matches("(?!version)\\w.*:.*")).findAny().isEmpty();
  }

  /** A file's unsaved text, or else what is on disk. It is empty if that cannot be read. */
  public static String text(Path file, Map<Path, String> unsaved) {
    String text = unsaved.get(file);
    if (text != null || !Files.isRegularFile(file)) {
      return Objects.requireNonNullElse(text, "");
    }
    try {
      // An editor does not count a byte order mark in a file that it opens.
      return Document.read("", file).text().replaceFirst("^\uFEFF", "");
    } catch (IOException | TeckelException unreadable) {
      return "";
    }
  }

  /**
   * The first files of the pipelines.
   *
   * @param folder the editor's, if it has one that holds the file
   */
  public synchronized List<Path> of(Path file, Optional<Path> folder, Map<Path, String> unsaved) {
    Path start = folder.orElse(Objects.requireNonNullElse(file.getParent(), file));
    if (searched.add(start)) {
      for (Path found : folder.isPresent() ? below(start) : above(start)) {
        String text = text(found, unsaved);
        if (NAMES_FILES.matcher(text).find() && isPipeline(text)) {
          learn(snapshots.apply(found, unsaved));
        }
      }
    }
    List<Path> including =
        including(file).stream().filter(root -> including(root).isEmpty()).toList();
    return including.isEmpty() && PipelineFiles.isYaml(file) && isPipeline(text(file, unsaved))
        ? List.of(file)
        : including;
  }

  private List<Path> including(Path file) {
    return members.entrySet().stream()
        .filter(pipeline -> !pipeline.getKey().equals(file) && pipeline.getValue().contains(file))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Takes note of a pipeline's files, and tells whether they are others than before. */
  public synchronized boolean learn(Snapshot snapshot) {
    Set<Path> now = snapshot.members();
    return !now.equals(
        Objects.requireNonNullElse(members.put(snapshot.root(), now), Set.of(snapshot.root())));
  }

  /** Makes the next question search the disk again. */
  public synchronized void searchAgain() {
    searched.clear();
  }

  /** Nearer files come first, so that a folder of data cannot use up the search. */
  private static List<Path> below(Path folder) {
    List<Path> found = new ArrayList<>();
    Deque<Path> open = new ArrayDeque<>(List.of(folder));
    for (int seen = 0; !open.isEmpty() && seen < MOST_ENTRIES; ) {
      for (Path child : children(open.remove())) {
        seen++;
        String name = String.valueOf(child.getFileName());
        if (PipelineFiles.isYaml(child)) {
          found.add(Workspace.followLinks(child));
        } else if (!name.startsWith(".")
            && !name.contains("=")
            && !UNSEARCHED.contains(name)
            && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          open.add(child);
        }
      }
    }
    return found;
  }

  private static List<Path> above(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .limit(MOST_FOLDERS_UP + 1)
        .flatMap(each -> children(each).stream())
        .filter(PipelineFiles::isYaml)
        .map(Workspace::followLinks)
        .toList();
  }

  private static List<Path> children(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children.limit(MOST_ENTRIES / 10).toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }
}
