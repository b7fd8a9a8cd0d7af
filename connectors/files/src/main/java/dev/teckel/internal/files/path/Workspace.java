package dev.teckel.internal.files.path;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The folders of a run.
 *
 * @param base where relative paths start; absolute
 * @param roots the folders that confine every path, or none
 * @param allowsUris whether an engine may be given places that are no local files
 */
public record Workspace(Path base, List<Path> roots, boolean allowsUris) {
  private static final Pattern REMOTE = Pattern.compile("([A-Za-z][A-Za-z0-9+.:-]+)://");
  private static final Pattern LOCAL_URI =
      Pattern.compile("(?is)file:(?://(?:localhost)?)?(/(?!/).*)");

  /** As many as Linux follows before it gives up. */
  private static final int MOST_LINKS = 40;

  public Workspace {
    roots = List.copyOf(roots);
  }

  /** Roots confine a run to local files. */
  public Workspace(Path base, List<Path> roots) {
    this(base, roots, roots.isEmpty());
  }

  public static Workspace of(ConnectorContext run) {
    return new Workspace(run.baseDirectory(), run.roots(), run.allowsUris());
  }

  /** The absolute path that a document's path or {@code file:} URI means. */
  public Path resolve(String path, Origin origin) {
    try {
      return confine(withoutDots(base.resolve(local(path, origin))), origin);
    } catch (InvalidPathException invalid) {
      Diagnostic problem = problem(ErrorCode.PATH, path, origin, "is not a valid path");
      throw TeckelException.invalid(
          path.indexOf(0) >= 0
              ? problem
              : problem.withHelp(
                  "for names beyond ASCII, start Java in a UTF-8 locale such as LC_ALL=C.UTF-8"));
    }
  }

  /** The path itself, if it lies within the roots once its links are followed. */
  public Path confine(Path path, Origin origin) {
    if (allows(path)) {
      return path;
    }
    Diagnostic problem =
        problem(ErrorCode.PATH, display(path), origin, "is outside the allowed folders");
    Path real = followLinks(path);
    // Where a link outside the roots leads is itself no business of a confined run.
    if (!real.equals(path)
        && roots.stream().anyMatch(root -> path.startsWith(base.resolve(root).normalize()))) {
      problem = problem.withNote("it leads to `" + real + "`");
    }
    String allowed = roots.stream().map(root -> "`" + root + "`").collect(Collectors.joining(", "));
    throw TeckelException.failed(
        problem.withHelp("use a path in " + allowed + ", or add a `--root`"));
  }

  /** Whether a path, which need not exist, lies within the roots once its links are followed. */
  public boolean allows(Path path) {
    if (roots.isEmpty()) {
      return true;
    }
    Path real = followLinks(base.resolve(path));
    return roots.stream().anyMatch(root -> real.startsWith(followLinks(base.resolve(root))));
  }

  /** A path as messages show it: relative to the base if it lies there. */
  public String display(Path path) {
    return path.startsWith(base) && !path.equals(base)
        ? base.relativize(path).toString()
        : path.toString();
  }

  /**
   * Where an absolute path leads. Unlike {@link Path#toRealPath}, this takes a path that does not
   * exist yet, and follows a link to one.
   */
  public static Path followLinks(Path path) {
    return followLinks(path, MOST_LINKS);
  }

  private static Path followLinks(Path path, int links) {
    Path reached = Objects.requireNonNull(path.getRoot());
    for (int i = 0; i < path.getNameCount(); i++) {
      Path next = reached.resolve(path.getName(i)).normalize();
      Optional<Path> target = links > 0 ? linkTarget(next) : Optional.empty();
      if (target.isPresent()) {
        Path rest =
            i + 1 < path.getNameCount() ? path.subpath(i + 1, path.getNameCount()) : Path.of("");
        return followLinks(reached.resolve(target.get()).resolve(rest), links - 1);
      }
      reached = next;
    }
    return reached;
  }

  private static Optional<Path> linkTarget(Path path) {
    try {
      return Files.isSymbolicLink(path)
          ? Optional.of(Files.readSymbolicLink(path))
          : Optional.empty();
    } catch (IOException removedMeanwhile) {
      return Optional.empty();
    }
  }

  /**
   * {@code link/..} is the parent of the link's target, which {@link Path#normalize} gets wrong.
   */
  private static Path withoutDots(Path path) {
    Path reached = Objects.requireNonNull(path.getRoot());
    for (Path name : path) {
      boolean leavesLink = name.toString().equals("..") && Files.isSymbolicLink(reached);
      reached = (leavesLink ? followLinks(reached) : reached).resolve(name).normalize();
    }
    return reached;
  }

  private static String local(String path, Origin origin) {
    if (path.isBlank()) {
      throw TeckelException.invalid(
          Diagnostic.error(ErrorCode.PATH, "the path of `" + origin.asset() + "` is empty")
              .at(origin)
              .withHelp("if it comes from a variable, check that the variable has a value"));
    }
    if (path.equals("-")) {
      throw TeckelException.invalid(
          problem(ErrorCode.PATH, path, origin, "is a pipe, where only a file will do")
              .withHelp("use a file; one that is named `-` is written `./-`"));
    }
    if (path.startsWith("~/")) {
      throw TeckelException.invalid(
          problem(ErrorCode.PATH, path, origin, "starts with `~`, which only a shell expands")
              .withHelp(
                  "write `${HOME}/` for the home folder, or `./~/` for a folder of that name"));
    }
    if (path.indexOf(':') < 0) {
      return path;
    }
    Matcher local = LOCAL_URI.matcher(path);
    if (local.matches()) {
      return PercentEncoding.decode(local.group(1));
    }
    Matcher remote = REMOTE.matcher(path);
    if (!remote.lookingAt()) {
      return path;
    }
    if (remote.group(1).equalsIgnoreCase("file")) {
      throw TeckelException.invalid(
          problem(ErrorCode.PATH, path, origin, "names another machine")
              .withHelp("a local file takes three slashes, as in `file:///data/orders.csv`"));
    }
    if (remote.group(1).matches("(?i)s3a?")) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "a path of `"
                      + origin.asset()
                      + "` is in a bucket, where only a local one will do")
              .at(origin)
              .withHelp("use a local path, and a hook that copies the file"));
    }
    throw otherScheme(path, origin);
  }

  /** The refusal of a URI. Its rest may hold a password, so only its scheme is shown. */
  public static TeckelException otherScheme(String uri, Origin origin) {
    return TeckelException.failed(
        Diagnostic.error(
                ErrorCode.UNSUPPORTED,
                "the path of `"
                    + origin.asset()
                    + "` starts with `"
                    + uri.substring(0, uri.indexOf("://"))
                    + "://`, which only Spark can reach")
            .at(origin)
            .withHelp("use `--backend spark`, a local path or `s3://`"));
  }

  private static Diagnostic problem(ErrorCode code, String path, Origin origin, String fault) {
    return Diagnostic.error(code, "the path `" + path + "` of `" + origin.asset() + "` " + fault)
        .at(origin);
  }
}
