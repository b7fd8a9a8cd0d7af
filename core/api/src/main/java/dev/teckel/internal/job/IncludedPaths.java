package dev.teckel.internal.job;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files of one entry of {@code include}. It looks into no folder outside the roots. */
final class IncludedPaths {
  private static final Pattern INCLUDABLE = Pattern.compile("(?is).*\\.(?:ya?ml|sql|json)");
  private static final Pattern SEARCHED =
      Pattern.compile("(?is)(?!.*\\.test\\.ya?ml$).*\\.(?:ya?ml|sql)");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private final Workspace workspace;
  private final String pattern;
  private final Origin origin;
  private final Path start;

  /** The names below {@link #start}, none if that is the file itself. */
  private final List<String> globs;

  private final Set<Path> found = new TreeSet<>();

  /** The workspace's base is the folder of the including file. */
  IncludedPaths(Workspace workspace, String pattern, Span at) {
    this.workspace = workspace;
    this.pattern = pattern;
    this.origin = new Origin("include", at);
    Matcher wildcard = WILDCARD.matcher(pattern);
    if (wildcard.find()) {
      int cut = pattern.lastIndexOf('/', wildcard.start()) + 1;
      start = workspace.resolve(cut == 0 ? "." : pattern.substring(0, cut), origin);
      globs =
          List.of(
              pattern.substring(cut).replaceAll("(^|/)\\*\\*(?=[^/])", "$1**/*").split("/+", -1));
    } else {
      start = workspace.resolve(pattern, origin);
      globs = Files.isDirectory(start) ? List.of("**") : List.of();
    }
  }

  boolean isSearch() {
    return !globs.isEmpty();
  }

  /** The files in the order of their paths. */
  List<Path> files() {
    if (!isSearch()) {
      if (!INCLUDABLE.matcher(start.toString()).matches()) {
        throw problem(
            ErrorCode.FIELD,
            "is neither YAML nor SQL",
            "name files that end in .yaml, .yml or .sql");
      }
      return List.of(start);
    }
    search(start, 0);
    if (found.isEmpty()) {
      throw problem(
          ErrorCode.INPUT_UNREADABLE,
          "matches no file of YAML or SQL",
          "its path starts in the folder of the file that includes it");
    }
    return List.copyOf(found);
  }

  private void search(Path path, int glob) {
    if (glob == globs.size()) {
      if (SEARCHED.matcher(path.toString()).matches() && !Files.isDirectory(path)) {
        found.add(workspace.confine(path, origin));
      }
      return;
    }
    String name = globs.get(glob);
    boolean anyDepth = name.equals("**");
    if (anyDepth) {
      search(path, glob + 1);
    }
    if (!Files.isDirectory(path)
        || (anyDepth && Files.isSymbolicLink(path) && !path.equals(start))) {
      return;
    }
    PathMatcher matcher = InputFiles.matcher(name);
    try (Stream<Path> entries = Files.list(workspace.confine(path, origin))) {
      entries
          .filter(
              entry ->
                  !entry.getFileName().toString().startsWith(".")
                      && matcher.matches(entry.getFileName()))
          .toList()
          .forEach(entry -> search(entry, anyDepth ? glob : glob + 1));
    } catch (IOException e) {
      throw problem(
          ErrorCode.INPUT_UNREADABLE,
          "cannot be listed: " + Failures.reason(e),
          "check the rights of `" + workspace.display(path) + "`");
    }
  }

  private TeckelException problem(ErrorCode code, String fault, String help) {
    return TeckelException.invalid(
        Diagnostic.error(code, "the include `" + pattern + "` " + fault)
            .at(origin.span())
            .withHelp(help));
  }
}
