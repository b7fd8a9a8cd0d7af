package dev.teckel.internal.server.job;

import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.server.policy.Slots;
import dev.teckel.internal.server.runner.Attempt;
import dev.teckel.internal.server.runner.Ending;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** A job that has not ended. It ends exactly once, whatever its run throws. */
final class LiveJob {
  private static final Logger LOG = LoggerFactory.getLogger(LiveJob.class);

  private final JobRecord accepted;
  private final Attempt attempt;
  private final Slots.Ticket ticket;
  private final JobLedger ledger;
  private final Consumer<JobState> onEnd;
  private final List<CompletableFuture<JobState>> watchers = new ArrayList<>();
  private volatile JobState state;
  private volatile boolean left;

  /** Whether it has left the queue without running. */
  private boolean withdrawn;

  LiveJob(
      JobRecord accepted,
      Attempt attempt,
      Slots.Ticket ticket,
      JobLedger ledger,
      Consumer<JobState> onEnd) {
    this.accepted = accepted;
    this.attempt = attempt;
    this.ticket = ticket;
    this.ledger = ledger;
    this.onEnd = onEnd;
    state = accepted.state();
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
      if (withdrawn) {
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
    Ending ending;
    try {
      ledger.started(accepted.in(state));
      ending = attempt.run();
    } catch (IOException e) {
      ending =
          Ending.cutOff(
              Diagnostic.error(
                  ErrorCode.PATH, "the job's start cannot be stored: " + Failures.reason(e)),
              false,
              Instant.now());
    }
    JobState last = state.ended(ending);
    last.error()
        .flatMap(error -> error.lines().findFirst())
        .ifPresent(line -> LOG.warn("{}", line));
    return last;
  }

  /** A job that waits ends at once; one that runs has its queries interrupted, and ends soon. */
  JobState cancel() {
    if (withdraw()) {
      end(state.ended(Ending.cancelled(Instant.now())));
      return state;
    }
    JobState seen = state;
    attempt.cancel();
    return seen;
  }

  private synchronized boolean withdraw() {
    boolean waited = state.phase() == JobState.Phase.QUEUED && !withdrawn;
    withdrawn |= waited;
    return waited;
  }

  /** Leaves a job that waits to the next worker, if that will find it, and cancels any other. */
  void abandon() {
    if (!ledger.lasts() || accepted.request().isEmpty() || !withdraw()) {
      cancel();
      return;
    }
    left = true;
    ticket.close();
    try (MDC.MDCCloseable named = MDC.putCloseable("job", state.id())) {
      LOG.info("left in the store");
    }
  }

  boolean isLeft() {
    return left;
  }

  private void end(JobState last) {
    List<CompletableFuture<JobState>> told;
    try (ticket;
        MDC.MDCCloseable named = MDC.putCloseable("job", last.id())) {
      ledger.ended(accepted.in(last));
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
