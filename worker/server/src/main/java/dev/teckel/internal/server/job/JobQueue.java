package dev.teckel.internal.server.job;

import dev.teckel.internal.job.JobSettings;
import dev.teckel.internal.server.policy.Refusal;
import dev.teckel.internal.server.policy.Slots;
import dev.teckel.internal.server.policy.Threads;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.diagnostic.TeckelException;
import io.micrometer.core.instrument.MeterRegistry;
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

  private final Pipelines pipelines;
  private final Slots slots;
  private final int capacity;
  private final JobMeters meters;
  private final Executor threads = Executors.newCachedThreadPool(Threads.named("job"));
  private final Map<String, LiveJob> live = new LinkedHashMap<>();
  private final History history;
  private long characters;
  private boolean stopping;

  public JobQueue(
      WorkerSettings.Bounds bounds, Pipelines pipelines, Slots slots, MeterRegistry registry) {
    this.pipelines = pipelines;
    this.slots = slots;
    capacity = bounds.queue();
    history = new History(bounds.history());
    meters = new JobMeters(registry, this::count);
  }

  /** Queues a pipeline that is valid and allowed, and gives the job's id. */
  public String submit(Submission submission) {
    return enqueue(submission).state().id();
  }

  /**
   * Queues a pipeline for a caller who waits, and cancels it if that call ends first. A pipeline
   * that is refused counts as a job that failed.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public String execute(Submission submission, CompletableFuture<?> call) {
    try {
      LiveJob job = enqueue(submission);
      call.thenRunAsync(() -> running(job.state().id()).ifPresent(LiveJob::cancel), threads);
      return job.state().id();
    } catch (TeckelException e) {
      JobState refused =
          JobState.queued(UUID.randomUUID().toString())
              .ended(JobState.Phase.FAILED, Optional.ofNullable(e.getMessage()), Optional.empty());
      retire(refused, 0);
      return refused.id();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The job reports its own end.
  private LiveJob enqueue(Submission submission) {
    // First too, so that a full worker spends nothing on parsing.
    requireRoom();
    JobSettings settings = pipelines.admit(submission);
    String id = UUID.randomUUID().toString();
    long size = submission.size();
    Slots.Ticket ticket;
    LiveJob job;
    synchronized (this) {
      requireRoom();
      ticket = slots.request();
      job = new LiveJob(id, settings, ticket, last -> retire(last, size));
      live.put(id, job);

      characters += size;
    }
    try (MDC.MDCCloseable named = MDC.putCloseable("job", id)) {
      LOG.info("queued");
    }
    ticket
        .turn()
        .thenAcceptAsync(
            granted -> {
              if (granted) {
                job.run();
              }
            },
            threads);
    return job;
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
    history.add(last);
    meters.ended(last);
  }

  private synchronized long count(JobState.Phase phase) {
    return live.values().stream().filter(job -> job.state().phase() == phase).count();
  }

  public synchronized JobState get(String id) {
    return running(id)
        .map(LiveJob::state)
        .or(() -> history.find(id))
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
    return Stream.concat(history.all().stream(), live.values().stream().map(LiveJob::state))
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
    return live.isEmpty();
  }

  /** The last first, so that none starts in the slot of another. */
  public void cancelAll() {
    List<LiveJob> jobs;
    synchronized (this) {
      jobs = new ArrayList<>(live.values());
    }
    Collections.reverse(jobs);
    jobs.forEach(LiveJob::cancel);
  }
}
