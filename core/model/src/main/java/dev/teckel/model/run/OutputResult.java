package dev.teckel.model.run;

import java.util.OptionalLong;

/**
 * What became of one output.
 *
 * @param path the destination, relative to the base directory if it lies there
 * @param rows how many rows were written, if the backend tells
 * @param rejects whether this holds the rows that failed a check
 */
public record OutputResult(
    String asset, String format, String path, Status status, OptionalLong rows, boolean rejects) {
  /** How far an output got. */
  public enum Status {
    PUBLISHED,
    /** The destination exists, and the mode is {@code ignore}. */
    SKIPPED,
    /** It was computed, but the run was a dry run. */
    DISCARDED
  }
}
