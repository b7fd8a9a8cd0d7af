package dev.teckel.internal.server.runner;

import dev.teckel.internal.server.policy.Threads;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A worker's runners. One is started when a job finds none idle, and is kept while it is lean. */
public final class RunnerPool {
  private static final long LEAN_BYTES = 256L << 20;

  /** Where the system does not tell a runner's memory, a longer job is taken to have grown it. */
  private static final Duration BRIEF = Duration.ofSeconds(5);

  private static final Duration LONGEST_IDLE = Duration.ofMinutes(10);
  private static final long WATCH_MILLIS = 100;

  private record Idle(RunnerProcess runner, ScheduledFuture<?> retirement) {}

  private final WorkerSettings settings;
  private final JobSetup setup;
  private final ScheduledThreadPoolExecutor timers =
      new ScheduledThreadPoolExecutor(1, Threads.named("timers"));
  private final Set<RunnerProcess> all = ConcurrentHashMap.newKeySet();
  private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();

  @SuppressWarnings("FutureReturnValueIgnored")
  public RunnerPool(WorkerSettings settings, JobSetup setup, MeterRegistry registry) {
    this.settings = settings;
    this.setup = setup;
    timers.setRemoveOnCancelPolicy(true);
    timers.scheduleWithFixedDelay(
        this::watchMemory, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    Gauge.builder("teckel.runners", all::size)
        .description("Processes that run jobs, busy or idle")
        .register(registry);
  }

  public Attempt attempt(Assignment job) {
    return new Attempt(this, job, settings.bounds().jobTimeout());
  }

  /** The one that was used last, so that the others come to be retired. */
  Optional<RunnerProcess> takeIdle() {
    Optional<Idle> found = Optional.ofNullable(idle.pollFirst());
    found.ifPresent(waiting -> waiting.retirement().cancel(false));
    return found.map(Idle::runner);
  }

  RunnerProcess start() throws IOException {
    RunnerProcess runner = new RunnerProcess(settings.runner(), setup);
    all.add(runner);
    return runner;
  }

  /** Takes a runner back after a job of this length. Ending it is what frees its memory. */
  void release(RunnerProcess runner, Duration worked) {
    OptionalLong memory = runner.memory();
    if (memory.isPresent() ? memory.getAsLong() > LEAN_BYTES : worked.compareTo(BRIEF) > 0) {
      retire(runner);
    } else {
      idle.addFirst(new Idle(runner, after(LONGEST_IDLE, () -> retireIfIdle(runner))));
    }
  }

  private void retireIfIdle(RunnerProcess runner) {
    for (Idle waiting : List.copyOf(idle)) {
      if (waiting.runner().equals(runner) && idle.remove(waiting)) {
        retire(runner);
      }
    }
  }

  /** Gives the exit status. */
  int retire(RunnerProcess runner) {
    int status = runner.end();
    all.remove(runner);
    return status;
  }

  ScheduledFuture<?> after(Duration time, Runnable action) {
    return timers.schedule(action, time.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Acts before the system does, which in a container may end every process at once. */
  private void watchMemory() {
    long bound =
        setup.memory() * settings.bounds().concurrency() + Runtime.getRuntime().maxMemory();
    Map<RunnerProcess, Long> used = new HashMap<>();
    all.forEach(runner -> used.put(runner, runner.memory().orElse(0)));
    if (used.values().stream().mapToLong(Long::longValue).sum() > bound) {
      used.entrySet().stream()
          .max(Map.Entry.comparingByValue())
          .filter(largest -> largest.getValue() > setup.memory() + LEAN_BYTES)
          .ifPresent(largest -> largest.getKey().kill(outOfMemory(largest.getValue())));
    }
  }

  private Diagnostic outOfMemory(long bytes) {
    return Diagnostic.error(
            ErrorCode.LIMIT,
            "the job ran out of memory: it took "
                + (bytes >> 20)
                + " MiB, and its share is "
                + (setup.memory() >> 20)
                + " MiB")
        .withHelp("the worker's operator can raise `--memory`, or lower `--max-concurrency`");
  }

  /** Returns when the idle runners have exited, and kills any that is still at work. */
  public void close() {
    for (Optional<RunnerProcess> next = takeIdle(); next.isPresent(); next = takeIdle()) {
      retire(next.get());
    }
    all.forEach(RunnerProcess::kill);
  }
}
