package dev.teckel.model.diagnostic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A stretch of one line of a document.
 *
 * @param line counted from 1, or 0 where there is no place
 * @param column in characters, counted from 1
 * @param lineText the whole line as written, before any substitution
 * @param use how the place was reached, if it lies in a function or a template
 */
public record Span(
    String file, int line, int column, int length, String lineText, Optional<Use> use) {
  /** For what no document holds. */
  public static final Span NONE = new Span("", 0, 0, 0, "");

  /** A place that is reached directly. */
  public Span(String file, int line, int column, int length, String lineText) {
    this(file, line, column, length, lineText, Optional.empty());
  }

  /**
   * The other end of a call.
   *
   * @param role words that the place completes, as "in function `cents`, called at"
   */
  public record Use(String role, Span place) {
    @Override
    public String toString() {
      return role + " " + place;
    }
  }

  /** The same place, reached in another way. */
  public Span reachedBy(Optional<Use> other) {
    return new Span(file, line, column, length, lineText, other);
  }

  /** The calls that lead here, innermost first. */
  public List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (Optional<Use> next = use; next.isPresent(); next = next.get().place().use()) {
      uses.add(next.get());
    }
    return uses;
  }

  /** The same, with other text for its line and for those of its uses. */
  public Span withLines(Function<Span, String> text) {
    return new Span(
        file,
        line,
        column,
        length,
        text.apply(this),
        use.map(call -> new Use(call.role(), call.place().withLines(text))));
  }

  /** Whether this is a real place. */
  public boolean isKnown() {
    return line > 0;
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
