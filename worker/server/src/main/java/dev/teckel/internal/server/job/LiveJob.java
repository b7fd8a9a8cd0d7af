package dev.teckel.internal.server.job;

import dev.teckel.internal.job.JobRun;
import dev.teckel.internal.job.JobSettings;
import dev.teckel.internal.runtime.report.RunReport;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.server.policy.Slots;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** A job that has not ended. It ends exactly once, whatever its run throws. */
final class LiveJob {
  private static final Logger LOG = LoggerFactory.getLogger(LiveJob.class);

  private final JobSettings settings;
  private final Slots.Ticket ticket;
  private final Consumer<JobState> onEnd;
  private final Cancellation cancellation = new Cancellation();
  private final List<CompletableFuture<JobState>> watchers = new ArrayList<>();
  private volatile JobState state;

  LiveJob(String id, JobSettings settings, Slots.Ticket ticket, Consumer<JobState> onEnd) {
    this.settings = settings;
    this.ticket = ticket;
    this.onEnd = onEnd;
    state = JobState.queued(id);
  }

  JobState state() {
    return state;
  }

  boolean isWaiting() {
    return !ticket.turn().isDone();
  }

  /** Gives the final state. Whoever stops waiting completes the future, and is then forgotten. */
  @SuppressWarnings("FutureReturnValueIgnored")
  synchronized CompletableFuture<JobState> watch() {
    if (state.phase().hasEnded()) {
      return CompletableFuture.completedFuture(state);
    }
    CompletableFuture<JobState> watcher = new CompletableFuture<>();
    watchers.add(watcher);
    watcher.whenComplete((seen, failure) -> forgetFinished());
    return watcher;
  }

  private synchronized void forgetFinished() {
    watchers.removeIf(CompletableFuture::isDone);
  }

  /** Runs the job in its slot, unless it was cancelled while it waited. */
  void run() {
    synchronized (this) {
      if (cancellation.isStopped()) {
        return;
      }
      state = state.started();
    }
    JobState last =
        state.ended(
            JobState.Phase.FAILED, Optional.of("the worker ran out of memory"), Optional.empty());
    try (MDC.MDCCloseable named = MDC.putCloseable("job", state.id())) {
      LOG.info("started");
      last = execute();
    } finally {
      end(last);
    }
  }

  private JobState execute() {
    JobRun run = new JobRun(settings, cancellation);
    try {
      run.run();
      return state.ended(JobState.Phase.COMPLETED, Optional.empty(), run.report());
    } catch (RuntimeException | Error thrown) {
      if (run.result().map(RunResult::status).equals(Optional.of(RunResult.Status.CANCELLED))) {
        return state.ended(JobState.Phase.CANCELLED, Optional.empty(), run.report());
      }
      TeckelException failure = Failures.of(thrown, "the job");
      LOG.warn("{}", failure.diagnostics().get(0).render().lines().findFirst().orElse(""));
      return state.ended(
          JobState.Phase.FAILED, Optional.ofNullable(failure.getMessage()), run.report());
    }
  }

  /** A job that waits ends at once; one that runs has its queries interrupted, and ends soon. */
  JobState cancel() {
    boolean waited;
    synchronized (this) {
      waited = state.phase() == JobState.Phase.QUEUED && !cancellation.isStopped();
      if (waited) {
        cancellation.request();
      }
    }
    if (!waited) {
      JobState seen = state;
      cancellation.request();
      return seen;
    }
    RunResult nothing =
        new RunResult(
            RunResult.Status.CANCELLED,
            RunResult.Publication.NOTHING,
            Optional.empty(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            state.createdAt(),
            Duration.ZERO,
            Map.of());
    end(
        state.ended(
            JobState.Phase.CANCELLED, Optional.empty(), Optional.of(RunReport.unstarted(nothing))));
    return state;
  }

  private void end(JobState last) {
    List<CompletableFuture<JobState>> told;
    try (ticket;
        MDC.MDCCloseable named = MDC.putCloseable("job", last.id())) {
      onEnd.accept(last);
      LOG.info(
          "{}{}",
          last.phase().word(),
          last.duration().map(time -> " in " + time.toMillis() + " ms").orElse(""));
    } finally {
      synchronized (this) {
        state = last;
        told = List.copyOf(watchers);
      }
    }
    told.forEach(watcher -> watcher.complete(last));
  }
}
