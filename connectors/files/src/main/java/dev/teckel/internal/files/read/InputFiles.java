package dev.teckel.internal.files.read;

import dev.teckel.internal.files.path.SparkLog;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.InputSource;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;

/**
 * Finds the files that an input reads: one file, those of a folder, or those that a glob matches.
 */
public final class InputFiles {
  /**
   * What lies at an input's path.
   *
   * @param exists false if there is no such path and no glob matches
   * @param skipped the files of other formats
   * @param all every file of the input, whose folders tell types; {@code files} may be only some
   * @param outlines what stands in for the others, and learns of these
   */
  public record Listing(
      boolean exists,
      List<InputFile> files,
      List<InputFile> skipped,
      List<InputFile> all,
      Optional<Outlines> outlines) {
    public Listing(boolean exists, List<InputFile> files, List<InputFile> skipped) {
      this(exists, files, skipped, files, Optional.empty());
    }
  }

  private final InputSource input;
  private final Workspace workspace;

  /** The part of the path that exists as written. */
  private final Path root;

  private final Map<Path, InputFile> found = new TreeMap<>();

  /** The real paths of the folders being listed, so that a link to one of them is not followed. */
  private final Set<Path> ancestors = new HashSet<>();

  /** The logs of those of them that a stream writes. */
  private final Deque<SparkLog> streamLogs = new ArrayDeque<>();

  private boolean matched;

  private InputFiles(InputSource input, Workspace workspace, Path root) {
    this.input = input;
    this.workspace = workspace;
    this.root = root;
  }

  /**
   * The files or archives of an input, in the order in which they are read; none if it is missing.
   */
  public static List<Path> of(InputSource input, Workspace workspace) {
    if (!Location.of(input).isLocal() || kind(input.format()).isEmpty()) {
      return List.of();
    }
    return ArchivePath.in(input.path()).stream()
        .map(path -> ArchivePath.among(list(input.withPath(path.archives()), workspace)))
        .filter(archives -> !archives.isEmpty())
        .findFirst()
        .orElseGet(() -> list(input, workspace).files())
        .stream()
        .map(InputFile::path)
        .toList();
  }

  /** Whether a format's files are converted from and to Parquet by a connector. */
  public static boolean isConverted(String format) {
    return format.equalsIgnoreCase("avro") || format.equalsIgnoreCase("orc");
  }

  /** One name for a format of files, given its name or one of its extensions. */
  private static Optional<String> kind(String word) {
    return isConverted(word)
        ? Optional.of(word.toLowerCase(Locale.ROOT))
        : InputFormat.named(word).map(InputFormat::name);
  }

  /** Lists what lies at the path of a local input. */
  public static Listing list(InputSource input, Workspace workspace) {
    Path path = workspace.resolve(input.path(), input.origin());
    Path root = path;
    while (!Files.exists(root, LinkOption.NOFOLLOW_LINKS) && root.getParent() != null) {
      root = root.getParent();
    }
    InputFiles search = new InputFiles(input, workspace, root);
    try {
      if (root.equals(path) && !Files.isDirectory(path)) {
        return new Listing(true, List.of(search.describe(path, List.of())), List.of());
      }
      search.match(root, root.equals(path) ? List.of() : names(root.relativize(path)));
      return byFormat(input, search.matched, search.found.values());
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), workspace.display(path), failure);
    }
  }

  private void match(Path path, List<String> patterns) throws IOException {
    if (patterns.isEmpty()) {
      matched = true;
      collect(path);
      return;
    }
    if (!Files.isDirectory(path)) {
      return;
    }
    String pattern = patterns.get(0);
    List<String> rest = patterns.subList(1, patterns.size());
    if (Files.exists(path.resolve(pattern))) {
      match(path.resolve(pattern), rest);
    } else if (pattern.equals("**")) {
      match(path, rest);
      descend(path, false, child -> match(child, patterns));
    } else if (pattern.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0)) {
      PathMatcher matcher = matcher(pattern);
      descend(
          path,
          isHidden(pattern),
          child -> {
            if (matcher.matches(child.getFileName())) {
              match(child, rest);
            }
          });
    } else if (!Files.isExecutable(path)) {
      // Taking this for a missing path would let `ifMissing` read real data as no rows.
      throw new java.nio.file.AccessDeniedException(path.toString());
    }
  }

  /** The names that a glob without slashes matches; none if it is malformed. */
  public static PathMatcher matcher(String pattern) {
    try {
      return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
    } catch (PatternSyntaxException notAGlob) {
      return name -> false;
    }
  }

  private void collect(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      descend(path, false, this::collect);
    } else if (streamLogs.stream().noneMatch(log -> log.isUncommitted(path))) {
      List<String> names = names(root.relativize(path));
      found.put(path, describe(path, names.subList(0, names.size() - 1)));
    }
  }

  private interface Visitor {
    void visit(Path child) throws IOException;
  }

  private void descend(Path folder, boolean hiddenToo, Visitor visitor) throws IOException {
    Path real = workspace.confine(folder, input.origin()).toRealPath();
    if (!ancestors.add(real)) {
      return;
    }
    // Read before the files are listed, so that no batch is seen in part.
    boolean streamed = SparkLog.isIn(folder);
    if (streamed) {
      streamLogs.push(SparkLog.of(folder));
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        String name = String.valueOf(child.getFileName());
        // The partitions of a column such as `_c0` are data, as in Spark.
        boolean partition = name.startsWith("_") && name.contains("=") && Files.isDirectory(child);
        if (hiddenToo || partition || !isHidden(name)) {
          visitor.visit(child);
        }
      }
    } catch (DirectoryIteratorException failure) {
      throw new IOException(failure.getMessage(), failure);
    } finally {
      ancestors.remove(real);
      if (streamed) {
        streamLogs.pop();
      }
    }
  }

  private InputFile describe(Path file, List<String> folders) {
    workspace.confine(file, input.origin());
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new IOException(
            "it is a pipe or a device, which cannot be read twice; standard input has the path `-`");
      }
      // Java shows such bytes as U+FFFD, in folder values and in `fileColumn` too.
      if (file.toString().indexOf('\uFFFD') >= 0 && !file.toFile().exists()) {
        throw new IOException("its path holds bytes that are not UTF-8");
      }
      return new InputFile(file, workspace.display(file), attributes.size(), folders);
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), workspace.display(file), failure);
    }
  }

  /**
   * Files of an unknown kind, such as {@code .txt}, are read only where none has the format's own
   * extension, or where the path lists theirs in braces.
   */
  public static Listing byFormat(InputSource input, boolean exists, Collection<InputFile> found) {
    Optional<String> wanted = kind(input.format());
    String last = input.path().substring(input.path().lastIndexOf('/') + 1);
    List<String> listed =
        last.contains("{") ? List.of(last.toLowerCase(Locale.ROOT).split("[.,{}]")) : List.of();
    boolean anyOwn = found.stream().anyMatch(file -> kind(file.extension()).equals(wanted));
    List<InputFile> files = new ArrayList<>();
    List<InputFile> skipped = new ArrayList<>();
    for (InputFile file : found) {
      Optional<String> format = kind(file.extension());
      boolean part =
          file.extension().isEmpty()
              && String.valueOf(file.path().getFileName()).startsWith("part-");
      boolean other =
          part
              || (!file.extension().isEmpty() && listed.contains(file.extension()))
              || !(anyOwn || file.isDocument());
      boolean read = format.isPresent() ? format.equals(wanted) : other;
      (read ? files : skipped).add(file);
    }
    return new Listing(exists, files, skipped);
  }

  /** Whether a listing passes over a name. Excel keeps a file {@code ~$NAME} beside an open one. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".") || name.startsWith("~$");
  }

  private static List<String> names(Path relative) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < relative.getNameCount(); i++) {
      names.add(relative.getName(i).toString());
    }
    return names;
  }
}
