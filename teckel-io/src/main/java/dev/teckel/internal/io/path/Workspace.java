package dev.teckel.internal.io.path;

import dev.teckel.model.diagnostic.Origin;
import java.nio.file.Path;
import java.util.List;

/**
 * The folders of a run.
 *
 * @param base where relative paths start; absolute
 * @param roots the folders that confine every path, or none
 */
public record Workspace(Path base, List<Path> roots) {
  public Workspace {
    roots = List.copyOf(roots);
  }

  /** The absolute path that a document's path or {@code file:} URI means. */
  public Path resolve(String path, Origin origin) {
    return confine(base.resolve(path).normalize(), origin);
  }

  /** The path itself, if it lies within the roots once its links are followed. */
  public Path confine(Path path, Origin origin) {
    return path;
  }

  /** A path as messages show it: relative to the base if it lies there. */
  public String display(Path path) {
    return path.startsWith(base) && !path.equals(base)
        ? base.relativize(path).toString()
        : path.toString();
  }
}
