package dev.teckel.internal.files.read.dataset;

/** What the quoted fields of a CSV file may hold that some engine must be told of. */
public enum Quoted {
  LINE_BREAK,
  /** A value that would be NULL without its quotes, as {@code ""} is. */
  NULL,
  /**
   * A separator with no more than spaces between it and a quote, as in {@code "Smith,"}. To a
   * reader that starts in the middle of the file, that looks like the edge of another field.
   */
  FALSE_EDGE
}
