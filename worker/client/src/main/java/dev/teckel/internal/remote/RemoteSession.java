package dev.teckel.internal.remote;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.common.Daemons;
import dev.teckel.internal.protocol.json.ModelJson;
import dev.teckel.internal.protocol.json.Outcomes;
import dev.teckel.internal.protocol.v1.CloseSessionRequest;
import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.protocol.v1.CreateSessionResponse;
import dev.teckel.internal.protocol.v1.KeepAliveResponse;
import dev.teckel.internal.protocol.v1.Outcome;
import dev.teckel.internal.protocol.v1.RunServiceGrpc;
import dev.teckel.internal.protocol.v1.SessionRequest;
import dev.teckel.internal.protocol.v1.TeckelServiceGrpc;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run's session on its worker. It begins with the first call, and every call has a deadline. */
final class RemoteSession implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RemoteSession.class);
  private static final int LEASE_SECONDS = 20;
  private static final Duration TIME_TO_CONNECT = Duration.ofSeconds(10);
  private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(25);

  /** What one call is made with. */
  record Line(
      String session,
      TeckelServiceGrpc.TeckelServiceBlockingStub frames,
      RunServiceGrpc.RunServiceBlockingStub run) {}

  private record Begun(
      ManagedChannel channel, CreateSessionResponse session, Heartbeat heartbeat) {}

  private final RemoteOptions options;
  private final BackendContext context;
  private final CallFailures failures;
  private final ModelJson json = ModelJson.keepingLines();
  private final CompletableFuture<ManagedChannel> channel;
  private final AtomicReference<@Nullable TeckelException> ended = new AtomicReference<>();
  private final AtomicBoolean cancelled = new AtomicBoolean();
  private volatile @Nullable Begun begun;
  private volatile OptionalDouble progress = OptionalDouble.empty();

  RemoteSession(RemoteOptions options, BackendContext context) {
    this.options = options;
    this.context = context;
    failures = new CallFailures(options);
    channel =
        CompletableFuture.supplyAsync(
            () -> Channels.open(options), work -> Daemons.start("remote", work));
  }

  ModelJson json() {
    return json;
  }

  OptionalDouble progress() {
    return progress;
  }

  long largestRequest() {
    return begin().session().getMaxRequestBytes();
  }

  /** Makes a call, passes its notices on, and throws its failure. */
  <R> R call(Function<Line, R> call, Function<R, Outcome> outcome) {
    try {
      R response = call.apply(line(begin()));
      take(outcome.apply(response));
      return response;
    } catch (StatusRuntimeException e) {
      throw failed(e.getStatus());
    }
  }

  /**
   * Makes a call that is safe to repeat, again and again until it is answered or the worker is
   * lost.
   */
  <R> R insist(Function<Line, R> call) {
    Begun live = begin();
    while (true) {
      try {
        return call.apply(line(live));
      } catch (StatusRuntimeException e) {
        boolean dropped =
            Set.of(Status.Code.UNAVAILABLE, Status.Code.CANCELLED, Status.Code.INTERNAL)
                .contains(e.getStatus().getCode());
        if (!dropped || ended.get() != null || !live.heartbeat().pause()) {
          throw failed(e.getStatus());
        }
      }
    }
  }

  void take(Outcome outcome) {
    try {
      Outcomes.take(outcome, json, context::report);
    } catch (TeckelException e) {
      boolean stopped = e.diagnostics().get(0).code().equals(Optional.of(ErrorCode.CANCELLED));
      // A cancellation that this run did not ask for is the worker's doing.
      throw stopped && !cancelled.get() ? failures.lost(Status.NOT_FOUND) : e;
    }
  }

  private Line line(Begun live) {
    return new Line(
        live.session().getSessionId(),
        TeckelServiceGrpc.newBlockingStub(live.channel()).withDeadlineAfter(options.timeout()),
        RunServiceGrpc.newBlockingStub(live.channel()).withDeadlineAfter(options.timeout()));
  }

  private TeckelException failed(Status status) {
    TeckelException failure = failures.calling(status);
    if (status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
      cancel();
    } else if (status.getCode() != Status.Code.RESOURCE_EXHAUSTED) {
      ended.compareAndSet(null, failure);
    }
    return Objects.requireNonNullElse(ended.get(), failure);
  }

  private synchronized Begun begin() {
    TeckelException failure = ended.get();
    if (failure != null) {
      throw failure;
    }
    Begun live = begun;
    if (live == null) {
      try {
        live = create();
      } catch (TeckelException refused) {
        ended.set(refused);
        throw refused;
      }
      begun = live;
      Daemons.start("remote", live.heartbeat());
      if (cancelled.get()) {
        sendCancel(live);
      }
    }
    return live;
  }

  private Begun create() {
    CreateSessionRequest request =
        CreateSessionRequest.newBuilder()
            .setBackend(options.engine())
            .putAllBackendOptions(options.engineOptions())
            .setNow(context.now().toString())
            .setBaseDirectory(context.baseDirectory().toString())
            .addAllRoots(context.roots().stream().map(Path::toString).toList())
            .setMemoryBytes(context.memory().orElse(0))
            .setThreads(context.threads().orElse(0))
            .setLeaseSeconds(LEASE_SECONDS)
            .setDryRun(context.isDryRun())
            .setCacheJson(json.write(context.cache()))
            .setFailuresInOutcome(true)
            .build();
    try {
      ManagedChannel open = channel.join();
      CreateSessionResponse session =
          TeckelServiceGrpc.newBlockingStub(open)
              .withDeadlineAfter(TIME_TO_CONNECT)
              .createSession(request);
      take(session.getOutcome());
      if (session.getLeaseSeconds() == 0) {
        throw failures.calling(
            Status.UNIMPLEMENTED.withDescription("it is no worker of Teckel for the JVM"));
      }
      LOG.info("running on worker {} session={}", options, session.getSessionId());
      return new Begun(
          open,
          session,
          new Heartbeat(open, session.getSessionId(), this::heard, status -> lose(open, status)));
    } catch (CompletionException e) {
      throw Failures.of(Objects.requireNonNullElse(e.getCause(), e), "connecting to " + options);
    } catch (StatusRuntimeException e) {
      throw failures.connecting(e.getStatus());
    }
  }

  private void heard(KeepAliveResponse beat) {
    progress = beat.hasProgress() ? OptionalDouble.of(beat.getProgress()) : OptionalDouble.empty();
    take(beat.getOutcome());
  }

  private void lose(ManagedChannel open, Status status) {
    ended.compareAndSet(null, failures.lost(status));
    open.shutdownNow();
  }

  /** Calls are left to end by themselves, so that one that publishes still tells how it went. */
  void cancel() {
    Begun live = cancelled.getAndSet(true) ? null : begun;
    if (live != null) {
      sendCancel(live);
    }
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // If this is lost, closing or the lease stops the work.
  private static void sendCancel(Begun live) {
    RunServiceGrpc.newFutureStub(live.channel())
        .withWaitForReady()
        .withDeadlineAfter(Heartbeat.PATIENCE)
        .cancelSession(
            SessionRequest.newBuilder().setSessionId(live.session().getSessionId()).build());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A channel that was never made needs no closing.
  public void close() {
    Begun live = begun;
    try {
      if (live != null) {
        live.heartbeat().stop();
        TeckelServiceGrpc.newBlockingStub(live.channel())
            .withDeadlineAfter(ended.get() == null ? TIME_TO_CLOSE : Duration.ofSeconds(1))
            .closeSession(
                CloseSessionRequest.newBuilder()
                    .setSessionId(live.session().getSessionId())
                    .build());
      }
    } catch (StatusRuntimeException e) {
      LOG.debug("the session is left to expire: {}", e.getStatus().getCode());
    } finally {
      channel.thenAccept(ManagedChannel::shutdownNow);
    }
  }
}
