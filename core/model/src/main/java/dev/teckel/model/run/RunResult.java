package dev.teckel.model.run;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Diagnostic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a run ended. No secret appears in it.
 *
 * @param backend the backend's name, unless the run ended before one was chosen
 * @param outputs the files of rejected rows, then the outputs if the run got to their end
 * @param errors why the run failed; empty if it succeeded
 * @param phases the time spent in each phase that the run reached, in order
 */
public record RunResult(
    Status status,
    Publication publication,
    Optional<String> backend,
    List<OutputResult> outputs,
    List<CheckResult> checks,
    List<Diagnostic> warnings,
    List<Diagnostic> errors,
    Instant startedAt,
    Duration elapsed,
    Map<String, Duration> phases) {
  public RunResult {
    outputs = List.copyOf(outputs);
    checks = List.copyOf(checks);
    warnings = List.copyOf(warnings);
    errors = List.copyOf(errors);
    phases = Copies.ordered(phases);
  }

  /** The ways in which a run ends. */
  public enum Status {
    SUCCEEDED,
    /** The call or the document is wrong. */
    INVALID,
    FAILED,
    CANCELLED
  }

  /** What became of the pipeline's destinations. Files of rejected rows do not count. */
  public enum Publication {
    /** No destination changed. */
    NOTHING,
    /** Publishing began and failed. The next run that writes there finishes it. */
    INTERRUPTED,
    /** The batch outputs are complete, and streams had started. What those committed stays. */
    STREAMING,
    COMPLETE
  }

  /**
   * The rows of all outputs together, as far as the backend counted them, without rejected rows.
   */
  public long rows() {
    return outputs.stream()
        .filter(output -> !output.rejects())
        .mapToLong(output -> output.rows().orElse(0))
        .sum();
  }
}
