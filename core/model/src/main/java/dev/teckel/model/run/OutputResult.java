package dev.teckel.model.run;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * What became of one output.
 *
 * @param path the destination, relative to the base directory if it lies there
 * @param rows how many rows were written, if the backend tells
 * @param rejects whether this holds the rows that failed a check
 * @param work how much was done for an incremental output
 */
public record OutputResult(
    String asset,
    String format,
    String path,
    Status status,
    OptionalLong rows,
    boolean rejects,
    Optional<Work> work) {
  /** That of an output that is not incremental. */
  public OutputResult(
      String asset, String format, String path, Status status, OptionalLong rows, boolean rejects) {
    this(asset, format, path, status, rows, rejects, Optional.empty());
  }

  /** How far an output got. */
  public enum Status {
    PUBLISHED,
    /** The destination exists, and the mode is {@code ignore} or nothing is new to it. */
    SKIPPED,
    /** It was computed, but the run was a dry run. */
    DISCARDED
  }
}
