package dev.teckel.internal.tools.project;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the files below a folder that look like pipelines, or like parts of one. */
public final class PipelineFiles {
  private static final Pattern YAML = Pattern.compile("(?is)(?!.*\\.test\\.ya?ml$).*\\.ya?ml");
  private static final List<String> SECTIONS =
      List.of("input", "streamingInput", "transformation", "output", "streamingOutput");

  /** A key at the start of a line, and the start of a list after it. */
  private static final Pattern KEY_LINE =
      Pattern.compile("(?m)^[\"'{]{0,2}(\\w+)\\W?:(?:\\s|#.*+)*+([-\\[])?");

  /** What a file is by its own text. Whether a pipeline includes it is another matter. */
  public enum Kind {
    PIPELINE,
    /** It has {@code version} and one section. */
    BEGUN,
    /** It has sections of a pipeline, and cannot be one by itself. */
    PART,
    OTHER
  }

  private PipelineFiles() {}

  /** Whether a file is named as YAML, and not as a test. */
  public static boolean isYaml(Path file) {
    return YAML.matcher(file.toString()).matches();
  }

  /** The files of YAML in the order of their paths, without tests and what is hidden. */
  static Map<Path, Kind> under(Path folder, String shown) {
    Map<Path, Kind> found = new TreeMap<>();
    try {
      List<Path> files = new ArrayList<>();
      search(folder, files);
      for (Path file : files) {
        if (isYaml(file) && !isHidden(file) && Files.isRegularFile(file)) {
          found.put(file, kind(file));
        }
      }
    } catch (IOException e) {
      throw TeckelException.failed(
          Diagnostic.error(
              ErrorCode.INPUT_UNREADABLE,
              "`" + shown + "` cannot be searched for pipelines: " + Failures.reason(e)),
          e);
    }
    return found;
  }

  /** Adds the files below a folder, but for those of hidden folders. */
  public static void search(Path folder, List<Path> found) throws IOException {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        if (!Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          found.add(child);
        } else if (!isHidden(child)) {
          search(child, found);
        }
      }
    }
  }

  private static boolean isHidden(Path file) {
    return String.valueOf(file.getFileName()).startsWith(".");
  }

  /** A broken file counts if it has any section, so that its error is told. */
  private static Kind kind(Path file) throws IOException {
    String text;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(Limits.DOCUMENT_BYTES + 1);
      text = new String(bytes, StandardCharsets.ISO_8859_1);
      try {
        Optional<Node.Mapping> tree = load(Document.read("", bytes).text());
        if (tree.isPresent()) {
          return kind(tree.get());
        }
      } catch (TeckelException unreadable) {
        // Its lines still tell.
      }
    }
    return KEY_LINE
            .matcher(text)
            .results()
            .map(key -> key.group(1))
            .anyMatch(key -> key.equals("include") || SECTIONS.contains(key))
        ? Kind.PIPELINE
        : Kind.OTHER;
  }

  /** For an editor's text. Its lines tell if it is broken, or plainly a pipeline. */
  public static Kind kind(String text) {
    List<MatchResult> lines = KEY_LINE.matcher(text).results().toList();
    List<String> keys = lines.stream().map(key -> key.group(1)).toList();
    List<String> lists =
        lines.stream().filter(key -> key.group(2) != null).map(key -> key.group(1)).toList();
    return kind(keys, lists, lists) == Kind.PIPELINE
        ? Kind.PIPELINE
        : load(text).map(PipelineFiles::kind).orElseGet(() -> kind(keys, keys, lists));
  }

  private static Optional<Node.Mapping> load(String text) {
    return YamlLoader.load(new SourceFile("", text), error -> {});
  }

  /** A file of variables has only single values. */
  private static Kind kind(Node.Mapping tree) {
    Function<Predicate<Node>, List<String>> keys =
        test ->
            tree.entries().values().stream()
                .filter(entry -> test.test(entry.value()))
                .map(entry -> entry.key().value())
                .toList();
    return kind(
        keys.apply(value -> true),
        keys.apply(value -> !(value instanceof YamlScalar single) || single.value().isEmpty()),
        keys.apply(Node.Sequence.class::isInstance));
  }

  /** A slip must not take a pipeline out of its project. Compose files have {@code include} too. */
  private static Kind kind(List<String> keys, List<String> nested, List<String> lists) {
    long sections =
        nested.stream().filter(key -> Names.misspelled(key, SECTIONS).isPresent()).count();
    boolean includes =
        !keys.contains("services")
            && keys.stream().anyMatch(key -> Names.misspelled(key, List.of("include")).isPresent());
    boolean versioned = keys.contains("version");
    if (versioned ? includes || sections > 1 : lists.containsAll(List.of("input", "output"))) {
      return Kind.PIPELINE;
    }
    return nested.stream().noneMatch(SECTIONS::contains)
        ? Kind.OTHER
        : versioned ? Kind.BEGUN : Kind.PART;
  }
}
