package dev.teckel.internal.runtime.run;

import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.CheckResult;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import dev.teckel.model.run.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Collects what a run does. Everything that enters is masked, so whatever leaves is safe. */
public final class RunLog {
  private final Mask mask = new Mask();
  private final Profile profile = new Profile();
  private final RunEvents events;
  private final Instant startedAt;
  private final long startNanos = System.nanoTime();
  private final Set<Diagnostic> reported = new LinkedHashSet<>();
  private final List<OutputResult> outputs = new ArrayList<>();
  private final List<CheckResult> checks = new ArrayList<>();
  private final Map<String, Duration> phases = new LinkedHashMap<>();
  private RunResult.Publication publication = RunResult.Publication.NOTHING;
  private Optional<String> backend = Optional.empty();

  public RunLog(RunEvents events, Instant startedAt) {
    this.events = events;
    this.startedAt = startedAt;
  }

  public Mask mask() {
    return mask;
  }

  public Profile profile() {
    return profile;
  }

  /** Passes on a warning or a note, once however often it comes. */
  public synchronized void report(Diagnostic diagnostic) {
    Diagnostic masked = mask.diagnostic(diagnostic);
    if (reported.add(masked)) {
      events.diagnostic(masked);
    }
  }

  public synchronized void inputOpened(InputSource input, String path) {
    events.inputOpened(mask.text(input.name()), input.format(), mask.text(path));
  }

  public synchronized void hookOutput(String hook, String line) {
    events.hookOutput(mask.text(hook), mask.text(line));
  }

  public synchronized void backend(String name) {
    backend = Optional.of(name);
  }

  public synchronized void output(OutputResult output) {
    outputs.add(
        new OutputResult(
            mask.text(output.asset()),
            output.format(),
            mask.text(output.path()),
            output.status(),
            output.rows(),
            output.rejects(),
            output.work().map(work -> new Work(work.way(), mask.text(work.detail())))));
  }

  public synchronized void check(CheckResult check) {
    checks.add(
        new CheckResult(
            mask.text(check.suite()),
            check.checkType(),
            mask.text(check.target()),
            check.column().map(mask::text),
            check.status(),
            check.severity(),
            check
                .observedValue()
                .map(value -> value instanceof String text ? mask.text(text) : value),
            mask.text(check.expected()),
            check.failingRows(),
            check.failingPercent(),
            check.description().map(mask::text),
            check.timestamp(),
            mask.span(check.span())));
  }

  public synchronized void publication(RunResult.Publication state) {
    publication = state;
  }

  /** Does work, and adds its time to a phase even if it fails. */
  public void timed(String phase, Runnable work) {
    measured(
        phase,
        () -> {
          work.run();
          return phase;
        });
  }

  /** As {@link #timed}, for work that has a result. */
  public <T> T measured(String phase, Supplier<T> work) {
    long start = System.nanoTime();
    try {
      return work.get();
    } finally {
      synchronized (this) {
        phases.merge(phase, Duration.ofNanos(System.nanoTime() - start), Duration::plus);
      }
    }
  }

  public synchronized List<Diagnostic> warnings() {
    return reported.stream()
        .filter(diagnostic -> diagnostic.level() == Diagnostic.Level.WARNING)
        .toList();
  }

  /** Fails if there has been a warning. */
  public void refuseWarnings(TeckelException.Kind kind) {
    List<Diagnostic> warnings = warnings();
    if (!warnings.isEmpty()) {
      Diagnostic error =
          Diagnostic.error(
              ErrorCode.WARNINGS,
              "warnings count as errors, and there "
                  + (warnings.size() == 1 ? "is one" : "are " + warnings.size()));
      throw new TeckelException(
          kind, List.of(error.withNote("the first: " + warnings.get(0).message())), null);
    }
  }

  /** The run so far, as it would be if it ended now, with this failure or with none. */
  public synchronized RunResult result(Optional<TeckelException> failure) {
    return new RunResult(
        failure.map(RunLog::status).orElse(RunResult.Status.SUCCEEDED),
        publication,
        backend,
        outputs,
        checks,
        warnings(),
        failure.map(mask::failure).map(TeckelException::diagnostics).orElse(List.of()),
        startedAt,
        Duration.ofNanos(System.nanoTime() - startNanos),
        phases);
  }

  private static RunResult.Status status(TeckelException failure) {
    if (failure.diagnostics().stream()
        .anyMatch(error -> error.code().equals(Optional.of(ErrorCode.CANCELLED)))) {
      return RunResult.Status.CANCELLED;
    }
    return failure.kind() == TeckelException.Kind.INVALID
        ? RunResult.Status.INVALID
        : RunResult.Status.FAILED;
  }
}
