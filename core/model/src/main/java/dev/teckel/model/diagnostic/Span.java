package dev.teckel.model.diagnostic;

/**
 * A stretch of one line of a document.
 *
 * @param line counted from 1, or 0 where there is no place
 * @param column in characters, counted from 1
 * @param lineText the whole line as written, before any substitution
 */
public record Span(String file, int line, int column, int length, String lineText) {
  /** For what no document holds. */
  public static final Span NONE = new Span("", 0, 0, 0, "");

  /** Whether this is a real place. */
  public boolean isKnown() {
    return line > 0;
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
