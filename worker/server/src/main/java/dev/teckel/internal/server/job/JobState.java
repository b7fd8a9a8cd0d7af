package dev.teckel.internal.server.job;

import dev.teckel.internal.server.runner.Ending;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** A job at one moment. */
public record JobState(
    String id,
    Phase phase,
    Instant createdAt,
    Optional<Instant> startedAt,
    Optional<Instant> completedAt,
    Optional<String> error,
    Optional<String> report) {
  /** The {@code status} of the protocol. */
  public enum Phase {
    QUEUED,
    RUNNING,
    COMPLETED,
    FAILED,
    CANCELLED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasEnded() {
      return this != QUEUED && this != RUNNING;
    }
  }

  static JobState queued(String id) {
    return new JobState(
        id,
        Phase.QUEUED,
        now(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  JobState started() {
    return new JobState(
        id, Phase.RUNNING, createdAt, Optional.of(now()), completedAt, error, report);
  }

  JobState ended(Phase how, Optional<String> why, Optional<String> runReport) {
    return new JobState(id, how, createdAt, startedAt, Optional.of(now()), why, runReport);
  }

  JobState ended(Ending how) {
    return switch (how.status()) {
      case SUCCEEDED -> ended(Phase.COMPLETED, Optional.empty(), how.report());
      case CANCELLED -> ended(Phase.CANCELLED, Optional.empty(), how.report());
      case INVALID, FAILED -> ended(Phase.FAILED, how.error(), how.report());
    };
  }

  public JobState withoutReport() {
    return new JobState(id, phase, createdAt, startedAt, completedAt, error, Optional.empty());
  }

  public Optional<Duration> duration() {
    return startedAt.flatMap(start -> completedAt.map(end -> Duration.between(start, end)));
  }

  /** About how many characters it holds. */
  long size() {
    return (long) error.orElse("").length() + report.orElse("").length();
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }
}
