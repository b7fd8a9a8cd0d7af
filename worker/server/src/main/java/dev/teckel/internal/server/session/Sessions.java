package dev.teckel.internal.server.session;

import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.server.policy.Engines;
import dev.teckel.internal.server.policy.Policy;
import dev.teckel.internal.server.policy.Refusal;
import dev.teckel.internal.server.policy.Slots;
import dev.teckel.internal.server.policy.Threads;
import dev.teckel.internal.worker.WorkerSettings;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** A worker's open sessions. */
public final class Sessions {
  private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);
  private static final long SWEEP_MILLIS = 250;

  /** A client that has been silent for this long does not hold up a worker that is stopping. */
  private static final Duration RECENTLY = Duration.ofSeconds(2);

  private final WorkerSettings settings;
  private final Policy policy;
  private final Engines engines;
  private final Slots slots;
  private final Counter expired;
  private final Map<String, WorkerSession<?>> open = new ConcurrentHashMap<>();

  /** Held from before a session opens until it has been cleared up. */
  private final Semaphore places;

  private final Executor closing = Executors.newCachedThreadPool(Threads.named("closing"));
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(Threads.named("leases"));
  private volatile boolean stopping;

  @SuppressWarnings("FutureReturnValueIgnored")
  public Sessions(
      WorkerSettings settings,
      Policy policy,
      Engines engines,
      Slots slots,
      MeterRegistry registry) {
    this.settings = settings;
    this.policy = policy;
    this.engines = engines;
    this.slots = slots;
    places = new Semaphore(settings.bounds().sessions());
    expired =
        Counter.builder("teckel.sessions.expired")
            .description("Sessions whose client fell silent")
            .register(registry);
    Gauge.builder("teckel.sessions.open", this::count)
        .description("Sessions that are open")
        .register(registry);
    Gauge.builder(
            "teckel.handles.open",
            () ->
                open.values().stream()
                    .mapToInt(session -> session.setup().allotment().handles())
                    .sum())
        .description("Handles in open sessions")
        .register(registry);
    sweeper.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  public WorkerSession<?> create(CreateSessionRequest request) {
    if (!places.tryAcquire()) {
      throw new Refusal(
          Refusal.Reason.FULL,
          "the worker has "
              + settings.bounds().sessions()
              + " sessions open, which is its `--max-sessions`; try again later");
    }
    String id = UUID.randomUUID().toString();
    try (MDC.MDCCloseable named = MDC.putCloseable("session", id)) {
      if (stopping) {
        throw Refusal.stopping();
      }
      WorkerSession<?> session = start(id, request);
      open.put(id, session);
      LOG.info("opened on backend {}", session.setup().engine());
      return session;
    } catch (RuntimeException | Error e) {
      places.release();
      throw e;
    }
  }

  private WorkerSession<?> start(String id, CreateSessionRequest request) {
    Engines.Choice engine =
        engines.choose(engines.named(request.getBackend()), request.getBackendOptionsMap());
    engine.lacking().ifPresent(asked -> LOG.warn("backend {} is not installed", asked));
    Terms terms = new Terms(request, settings);
    WorkerSession.Setup setup =
        new WorkerSession.Setup(
            request,
            engine.name(),
            terms.lease(),
            new Notices(),
            new Presence(slots),
            new Allotment(settings.bounds().handles()));
    RunContext context = terms.context(engine, engines, setup.notices());
    try {
      return new WorkerSession<>(
          id,
          engine.provider(engines.providers()).open(context),
          context,
          policy.on(engine),
          setup);
    } catch (RuntimeException | LinkageError e) {
      context.scratchFolder().close();
      throw Failures.of(e, "opening backend `" + engine.name() + "`");
    }
  }

  public WorkerSession<?> get(String id) {
    return Optional.ofNullable(open.get(id)).orElseThrow(Sessions::notFound);
  }

  static Refusal notFound() {
    return new Refusal(Refusal.Reason.NOT_FOUND, "session not found");
  }

  public void close(String id) {
    clearUp(Optional.ofNullable(open.remove(id)).orElseThrow(Sessions::notFound), "closed");
  }

  private void clearUp(WorkerSession<?> session, String how) {
    try (MDC.MDCCloseable named = MDC.putCloseable("session", session.id())) {
      try {
        session.close();
        LOG.info("{}", how);
      } catch (RuntimeException e) {
        LOG.warn("{}, but not cleanly", how, e);
      }
    } finally {
      places.release();
    }
  }

  private void sweep() {
    for (WorkerSession<?> session : List.copyOf(open.values())) {
      Presence presence = session.setup().presence();
      presence.yieldIfIdle();
      if (presence.isSilentFor(session.lease()) && open.remove(session.id(), session)) {
        expired.increment();
        closing.execute(() -> clearUp(session, "expired"));
      }
    }
  }

  /** Those too that are still being cleared up. */
  public int count() {
    return settings.bounds().sessions() - places.availablePermits();
  }

  public void refuseMore() {
    stopping = true;
  }

  /** Whether no client is at work. */
  public boolean isIdle() {
    return open.values().stream()
        .allMatch(session -> session.setup().presence().isSilentFor(RECENTLY));
  }

  /** Begins to close every session. */
  public void closeAll() {
    sweeper.shutdown();
    for (WorkerSession<?> session : List.copyOf(open.values())) {
      if (open.remove(session.id(), session)) {
        closing.execute(() -> clearUp(session, "closed, since the worker is stopping"));
      }
    }
  }
}
