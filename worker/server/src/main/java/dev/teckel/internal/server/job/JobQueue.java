package dev.teckel.internal.server.job;

import dev.teckel.internal.server.policy.Refusal;
import dev.teckel.internal.server.policy.Slots;
import dev.teckel.internal.server.policy.Threads;
import dev.teckel.internal.server.runner.Assignment;
import dev.teckel.internal.server.runner.Ending;
import dev.teckel.internal.server.runner.RunnerPool;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** A worker's jobs: those that wait, those that run, and those that ended last. */
public final class JobQueue {
  private static final Logger LOG = LoggerFactory.getLogger(JobQueue.class);

  /** Of all documents and variables that wait or run. */
  private static final long MOST_CHARACTERS = 128L << 20;

  private static final int KEY_LOCKS = 64;

  private final Pipelines pipelines;
  private final Slots slots;
  private final RunnerPool runners;
  private final JobLedger ledger;
  private final int capacity;
  private final JobMeters meters;
  private final Executor threads = Executors.newCachedThreadPool(Threads.named("job"));
  private final Map<String, LiveJob> live = new LinkedHashMap<>();
  private final List<Object> keyLocks = Stream.generate(Object::new).limit(KEY_LOCKS).toList();
  private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
  private long characters;
  private boolean stopping;

  /** Takes over the jobs that an earlier worker left. None runs before {@link #open}. */
  public JobQueue(
      int capacity,
      Pipelines pipelines,
      Slots slots,
      RunnerPool runners,
      JobLedger ledger,
      MeterRegistry registry) {
    this.capacity = capacity;
    this.pipelines = pipelines;
    this.slots = slots;
    this.runners = runners;
    this.ledger = ledger;
    meters = new JobMeters(registry, this::count);
    ledger.load().forEach(this::takeOver);
  }

  public void open() {
    opened.complete(true);
  }

  /** A job that had started is never run again, since it may have published. */
  private void takeOver(JobRecord job) {
    Optional<Instant> started = job.state().startedAt();
    if (started.isPresent()) {
      Diagnostic interrupted =
          Diagnostic.error(
              ErrorCode.BACKEND, "the job was interrupted: the worker ended while it ran");
      close(job, job.state().ended(Ending.cutOff(interrupted, true, started.get())));
    } else if (job.request().isEmpty()) {
      close(job, job.state().ended(Ending.cancelled(Instant.now())));
    } else {
      try {
        line(
            job,
            pipelines.admit(job.id(), job.request().get()),
            job.request().get().submission().size());
      } catch (TeckelException e) {
        close(job, job.state().ended(Ending.cutOff(e.diagnostics().get(0), false, Instant.now())));
      }
    }
  }

  private void close(JobRecord job, JobState last) {
    ledger.ended(job.in(last));
    meters.ended(last);
    try (MDC.MDCCloseable named = MDC.putCloseable("job", job.id())) {
      LOG.warn(
          "{} {}",
          last.phase().word(),
          last.error().flatMap(error -> error.lines().findFirst()).orElse("with its caller"));
    }
  }

  /**
   * Queues a pipeline that is valid and allowed. A submission that repeats an earlier one, with its
   * idempotency key, gets that job as it is by now. An empty key is none.
   */
  public JobState submit(Submission submission, String key) {
    if (key.isEmpty()) {
      return enqueue(submission, Optional.empty(), true);
    }
    if (!key.matches("[ -~]{1,255}")) {
      throw TeckelException.invalid(
          Diagnostic.error(
              ErrorCode.FIELD, "an idempotency key is up to 255 printable ASCII characters"));
    }
    JobRecord.Claim claim = new JobRecord.Claim(key, submission.digest());
    synchronized (keyLocks.get(Math.floorMod(key.hashCode(), KEY_LOCKS))) {
      return ledger
          .claimed(claim)
          .map(this::get)
          .orElseGet(() -> enqueue(submission, Optional.of(claim), true));
    }
  }

  /**
   * Queues a pipeline for a caller who waits, and cancels it if that call ends first. A pipeline
   * that is refused counts as a job that failed.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public String execute(Submission submission, CompletableFuture<?> call) {
    try {
      String id = enqueue(submission, Optional.empty(), false).id();
      call.thenRunAsync(() -> running(id).ifPresent(LiveJob::cancel), threads);
      return id;
    } catch (TeckelException e) {
      JobState refused =
          JobState.queued(UUID.randomUUID().toString())
              .ended(JobState.Phase.FAILED, Optional.ofNullable(e.getMessage()), Optional.empty());
      ledger.ended(new JobRecord(ledger.nextOrder(), refused, Optional.empty(), Optional.empty()));
      meters.ended(refused);
      return refused.id();
    }
  }

  private JobState enqueue(
      Submission submission, Optional<JobRecord.Claim> claim, boolean outlivesCall) {
    // First too, so that a full worker spends nothing on parsing.
    requireRoom();
    Assignment assignment = pipelines.admit(UUID.randomUUID().toString(), submission);
    JobRecord job =
        new JobRecord(
            ledger.nextOrder(),
            JobState.queued(assignment.id()),
            claim,
            outlivesCall
                ? Optional.of(pipelines.request(submission, assignment))
                : Optional.empty());
    ledger.accepted(job);
    try {
      synchronized (this) {
        requireRoom();
        line(job, assignment, submission.size());
      }
    } catch (Refusal refusal) {
      ledger.forget(job);
      throw refusal;
    }
    return job.state();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The job reports its own end.
  private synchronized void line(JobRecord record, Assignment assignment, long size) {
    Slots.Ticket ticket = slots.request();
    LiveJob job =
        new LiveJob(
            record, runners.attempt(assignment), ticket, ledger, last -> retire(last, size));
    live.put(record.id(), job);
    characters += size;
    try (MDC.MDCCloseable named = MDC.putCloseable("job", record.id())) {
      LOG.info("queued");
    }
    opened
        .thenCompose(open -> ticket.turn())
        .thenAcceptAsync(
            granted -> {
              if (granted) {
                job.run();
              }
            },
            threads);
  }

  private synchronized void requireRoom() {
    if (stopping) {
      throw Refusal.stopping();
    }
    if (live.values().stream().filter(LiveJob::isWaiting).count() >= capacity
        || characters > MOST_CHARACTERS) {
      meters.rejected();
      throw new Refusal(Refusal.Reason.FULL, "the queue of jobs is full; try again later");
    }
  }

  private synchronized void retire(JobState last, long size) {
    live.remove(last.id());
    characters -= size;
    meters.ended(last);
  }

  private synchronized long count(JobState.Phase phase) {
    return live.values().stream().filter(job -> job.state().phase() == phase).count();
  }

  public synchronized JobState get(String id) {
    return running(id)
        .map(LiveJob::state)
        .or(() -> ledger.find(id))
        .orElseThrow(() -> new Refusal(Refusal.Reason.NOT_FOUND, "job not found"));
  }

  private synchronized Optional<LiveJob> running(String id) {
    return Optional.ofNullable(live.get(id));
  }

  /**
   * The job once it has ended, or as it is when the time is up. Cancelling the future ends the
   * wait.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public CompletableFuture<JobState> await(String id, long seconds) {
    Optional<LiveJob> job = running(id);
    if (job.isEmpty()) {
      return CompletableFuture.completedFuture(get(id));
    }
    CompletableFuture<JobState> end = job.get().watch();
    CompletableFuture<Boolean> timer =
        new CompletableFuture<Boolean>().completeOnTimeout(true, seconds, TimeUnit.SECONDS);
    timer.thenRun(() -> end.complete(job.get().state()));
    end.whenComplete((state, failure) -> timer.cancel(false));
    return end;
  }

  /** Oldest first. */
  public synchronized List<JobState> list() {
    // A job that is ending is in both places for a moment.
    return Stream.concat(
            ledger.all().stream().filter(job -> !live.containsKey(job.id())),
            live.values().stream().map(LiveJob::state))
        .map(JobState::withoutReport)
        .sorted(Comparator.comparing(JobState::createdAt))
        .toList();
  }

  /** The job as this call left it, or nothing if it had ended already. */
  public Optional<JobState> cancel(String id) {
    get(id);
    return running(id).map(LiveJob::cancel);
  }

  public synchronized void refuseMore() {
    stopping = true;
  }

  public synchronized boolean isIdle() {
    return live.values().stream().allMatch(LiveJob::isLeft);
  }

  /** The last first, so that none starts in the slot of another. */
  public void abandonAll() {
    List<LiveJob> jobs;
    synchronized (this) {
      jobs = new ArrayList<>(live.values());
    }
    Collections.reverse(jobs);
    jobs.forEach(LiveJob::abandon);
  }
}
