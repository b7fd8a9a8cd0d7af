package dev.teckel.internal.connector.input;

import dev.teckel.internal.files.read.InputFiles;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.IntStream;

/** A glob over the names between the slashes of a key. What it matches may be a folder. */
public final class KeyGlob {
  private final List<String> patterns;
  private final List<PathMatcher> matchers;

  public KeyGlob(List<String> patterns) {
    this.patterns = List.copyOf(patterns);
    matchers = patterns.stream().map(InputFiles::matcher).toList();
  }

  /**
   * Whether an object is read: it or a folder above it matches, and nothing below that is hidden.
   */
  public boolean matches(List<String> names) {
    return matches(0, names, 0);
  }

  private boolean matches(int pattern, List<String> names, int name) {
    if (pattern == patterns.size()) {
      return IntStream.range(name, names.size()).allMatch(i -> isVisible(names, i));
    }
    if (name == names.size()) {
      return false;
    }
    String text = patterns.get(pattern);
    if (text.equals("**")) {
      return matches(pattern + 1, names, name)
          || (isVisible(names, name) && matches(pattern, names, name + 1));
    }
    boolean same =
        text.equals(names.get(name))
            || ((InputFiles.isHidden(text) || isVisible(names, name))
                && matchers.get(pattern).matches(Path.of(names.get(name).replace('\0', ' '))));
    return same && matches(pattern + 1, names, name + 1);
  }

  private static boolean isVisible(List<String> names, int position) {
    String name = names.get(position);
    return !InputFiles.isHidden(name)
        || (position < names.size() - 1 && name.startsWith("_") && name.contains("="));
  }
}
