package dev.teckel.internal.execution.profile;

import java.util.List;
import java.util.Optional;

/**
 * An operator as an engine ran it.
 *
 * @param source for a scan, the input's name or the stored table
 * @param seconds summed over the engine's threads, without those of its inputs
 */
public record Operator(
    Kind kind, Optional<String> source, double seconds, long rows, List<Operator> inputs) {
  /** What it does. */
  public enum Kind {
    READ,
    EXPRESSIONS,
    JOIN,
    AGGREGATE,
    WINDOW,
    SORT,
    EXPLODE,
    STORE,
    WRITE,
    /** Counts for the operator below it. */
    OTHER
  }
}
