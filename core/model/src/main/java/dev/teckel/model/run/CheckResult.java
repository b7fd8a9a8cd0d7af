package dev.teckel.model.run;

import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.quality.Severity;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * The outcome of one check of a suite, or one rule of an assertion (§17.4).
 *
 * @param suite the name of the suite or assertion
 * @param severity the one that applied, after escalation
 * @param observedValue a number, text, or a map of these where a check measures several things
 * @param timestamp the run's clock
 */
public record CheckResult(
    String suite,
    String checkType,
    String target,
    Optional<String> column,
    Status status,
    Severity severity,
    Optional<Object> observedValue,
    String expected,
    OptionalLong failingRows,
    OptionalDouble failingPercent,
    Optional<String> description,
    Instant timestamp,
    Span span) {
  /** The outcomes. */
  public enum Status {
    PASS,
    /** The check was not met, and its severity lets the run go on. */
    WARN,
    /** The check was not met, and stops the run. */
    FAIL,
    /** The check could not be computed. */
    ERROR
  }
}
