package dev.teckel.internal.xml;

import dev.teckel.internal.common.Names;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The elements of a file that are no rows. They tell what {@code rowTag} may have meant. */
final class OtherElements {
  private static final int MOST_NAMES = 1000;

  private static final class Seen {
    final String name;
    final int depth;
    long count;

    /** Its attributes and children, as a row's columns would be named. */
    final Set<String> fields = new HashSet<>();

    Seen(String name, int depth) {
      this.name = name;
      this.depth = depth;
    }

    void add(String field) {
      if (fields.size() < MOST_NAMES) {
        fields.add(field);
      }
    }

    boolean hasFields() {
      return !fields.isEmpty();
    }
  }

  private final Map<String, Seen> seen = new LinkedHashMap<>();
  private final Deque<Seen> open = new ArrayDeque<>();

  void start(String name, String asField) {
    if (!open.isEmpty()) {
      open.peek().add(asField);
    }
    Seen element = seen.get(name);
    if (element == null) {
      element = new Seen(name, open.size());
      if (seen.size() < MOST_NAMES) {
        seen.put(name, element);
      }
    }
    element.count++;
    open.push(element);
  }

  void attribute(String asField) {
    open.element().add(asField);
  }

  void end() {
    open.pop();
  }

  /** The names that may be those of rows. Of those that repeat, the outermost comes first. */
  List<String> candidates() {
    return seen.values().stream()
        .sorted(
            Comparator.comparing((Seen element) -> !element.hasFields())
                .thenComparing(element -> element.count < 2)
                .thenComparing(element -> element.depth == 0)
                .thenComparingInt(element -> element.depth)
                .thenComparingLong(element -> -element.count))
        .map(element -> element.name)
        .toList();
  }

  /** What marks a file as a service's error or a web page. `errors` may hold rows of `error`. */
  Optional<String> failure(String rowTag) {
    return seen.values().stream()
        .filter(
            element ->
                element.depth == 0
                    ? element.name.matches("(?i)html|errors?(_?response)?")
                    : element.hasFields() && element.name.matches("(?i)fault|error"))
        .map(element -> element.name)
        .filter(name -> !name.startsWith(rowTag))
        .findFirst();
  }

  boolean has(String name) {
    return seen.containsKey(name);
  }

  /** The elements whose fields are mostly among these, and are several or most of them. */
  Stream<String> shapedLike(List<String> columns) {
    return seen.values().stream()
        .filter(
            element -> {
              long shared =
                  element.fields.stream()
                      .filter(field -> !Names.matches(field, columns).isEmpty())
                      .count();
              return 2 * shared > element.fields.size()
                  && (shared > 2 || 2 * shared > columns.size());
            })
        .map(element -> element.name);
  }

  /** Whether a file without rows has them under another name, and is not just empty. */
  boolean suggestRows(String rowTag) {
    return seen.values().stream()
        .filter(element -> element.depth > 0 && element.hasFields())
        .anyMatch(
            element ->
                element.count > 1 || Names.misspelled(rowTag, List.of(element.name)).isPresent());
  }
}
