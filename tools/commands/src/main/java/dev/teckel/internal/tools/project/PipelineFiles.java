package dev.teckel.internal.tools.project;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.Document;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the files below a folder that look like pipelines, or like parts of one. */
public final class PipelineFiles {
  private static final Pattern YAML = Pattern.compile("(?is)(?!.*\\.test\\.ya?ml$).*\\.ya?ml");
  private static final List<String> SECTIONS =
      List.of("input", "streamingInput", "transformation", "output", "streamingOutput");
  private static final Pattern SECTION_LINE =
      Pattern.compile("(?m)^\\W?(?:include|" + String.join("|", SECTIONS) + ")\\W?:");

  /** What a file is by its own text. Whether a pipeline includes it is another matter. */
  enum Kind {
    PIPELINE,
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
      search(folder, found);
    } catch (IOException e) {
      throw TeckelException.failed(
          Diagnostic.error(
              ErrorCode.INPUT_UNREADABLE,
              "`" + shown + "` cannot be searched for pipelines: " + Failures.reason(e)),
          e);
    }
    return found;
  }

  private static void search(Path folder, Map<Path, Kind> found) throws IOException {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        String name = String.valueOf(child.getFileName());
        if (name.startsWith(".")) {
          continue;
        }
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          search(child, found);
        } else if (isYaml(child) && Files.isRegularFile(child)) {
          found.put(child, kind(child));
        }
      }
    }
  }

  /** A broken file counts if it looks like a pipeline, so that its error is told. */
  private static Kind kind(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(Limits.DOCUMENT_BYTES + 1);
    }
    Optional<Node.Mapping> tree;
    try {
      tree = YamlLoader.load(new SourceFile("", Document.read("", bytes).text()), error -> {});
    } catch (TeckelException unreadable) {
      tree = Optional.empty();
    }
    if (tree.isEmpty()) {
      return SECTION_LINE.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).find()
          ? Kind.PIPELINE
          : Kind.OTHER;
    }
    Map<String, Node.Entry> entries = tree.get().entries();
    // A slip must not take a pipeline out of its project. A file of variables has no lists.
    List<String> sections =
        entries.entrySet().stream()
            .filter(entry -> !(entry.getValue().value() instanceof YamlScalar))
            .flatMap(entry -> Names.misspelled(entry.getKey(), SECTIONS).stream())
            .toList();
    boolean includes =
        entries.keySet().stream()
            .anyMatch(key -> Names.misspelled(key, List.of("include")).isPresent());
    boolean whole =
        entries.containsKey("version")
            ? includes || sections.size() > 1
            : entries.keySet().containsAll(List.of("input", "output")) && sections.size() > 1;
    if (whole) {
      return Kind.PIPELINE;
    }
    return sections.stream().anyMatch(entries::containsKey) ? Kind.PART : Kind.OTHER;
  }
}
