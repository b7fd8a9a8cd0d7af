package dev.teckel.model.quality;

import dev.teckel.model.diagnostic.Span;
import java.util.Optional;

/**
 * One check of a suite (§17.3).
 *
 * @param severity its own, or else the suite's
 * @param threshold the least fraction that passes, for the rules that measure one
 */
public record Check(
    Span span,
    Rule rule,
    Severity severity,
    double threshold,
    Optional<Escalation> escalate,
    Optional<String> description) {
  /** The severity below a second threshold (§17.6). */
  public record Escalation(double threshold, Severity severity) {}
}
