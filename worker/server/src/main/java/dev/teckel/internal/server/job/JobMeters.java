package dev.teckel.internal.server.job;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The figures of {@code /metrics} that concern jobs. */
final class JobMeters {
  private final Map<JobState.Phase, Counter> ended = new EnumMap<>(JobState.Phase.class);
  private final Counter rejected;
  private final Timer duration;

  JobMeters(MeterRegistry registry, Function<JobState.Phase, Number> count) {
    for (JobState.Phase phase : JobState.Phase.values()) {
      if (phase.hasEnded()) {
        ended.put(
            phase,
            Counter.builder("teckel.jobs")
                .description("Jobs that have ended")
                .tag("status", phase.word())
                .register(registry));
      } else {
        Gauge.builder("teckel.jobs." + phase.word(), () -> count.apply(phase))
            .description("Jobs that are " + phase.word())
            .register(registry);
      }
    }
    rejected =
        Counter.builder("teckel.jobs.rejected")
            .description("Jobs that met a full queue")
            .register(registry);
    duration =
        Timer.builder("teckel.job.duration")
            .description("From a job's start to its end")
            .serviceLevelObjectives(
                Stream.of(30, 100, 300, 1_000, 10_000, 60_000, 600_000, 3_600_000)
                    .map(Duration::ofMillis)
                    .toArray(Duration[]::new))
            .register(registry);
  }

  void ended(JobState job) {
    Objects.requireNonNull(ended.get(job.phase())).increment();
    job.duration().ifPresent(duration::record);
  }

  void rejected() {
    rejected.increment();
  }
}
