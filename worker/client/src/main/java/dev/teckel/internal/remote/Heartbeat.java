package dev.teckel.internal.remote;

import dev.teckel.internal.protocol.v1.KeepAliveResponse;
import dev.teckel.internal.protocol.v1.RunServiceGrpc;
import dev.teckel.internal.protocol.v1.SessionRequest;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Renews a session's lease, and notices a worker that has died or hangs. */
final class Heartbeat implements Runnable {
  /** A worker that has been silent for this long is lost. */
  static final Duration PATIENCE = Duration.ofSeconds(8);

  private static final long PAUSE_MILLIS = 300;

  private final RunServiceGrpc.RunServiceBlockingStub worker;
  private final SessionRequest session;
  private final Consumer<KeepAliveResponse> heard;
  private final Consumer<Status> lost;
  private final CountDownLatch stopped = new CountDownLatch(1);

  Heartbeat(
      ManagedChannel channel,
      String session,
      Consumer<KeepAliveResponse> heard,
      Consumer<Status> lost) {
    // Waiting for the channel rides out a connection that drops and comes back.
    this.worker = RunServiceGrpc.newBlockingStub(channel).withWaitForReady();
    this.session = SessionRequest.newBuilder().setSessionId(session).build();
    this.heard = heard;
    this.lost = lost;
  }

  @Override
  public void run() {
    long lastHeard = System.nanoTime();
    while (pause()) {
      try {
        heard.accept(worker.withDeadlineAfter(PATIENCE).keepAlive(session));
        lastHeard = System.nanoTime();
      } catch (StatusRuntimeException e) {
        boolean dropped = e.getStatus().getCode() == Status.Code.UNAVAILABLE;
        if (stopped.getCount() > 0
            && !(dropped && System.nanoTime() - lastHeard < PATIENCE.toNanos())) {
          lost.accept(e.getStatus());
          return;
        }
      }
    }
  }

  /** Waits a moment, and tells whether to go on. */
  boolean pause() {
    try {
      return !stopped.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  void stop() {
    stopped.countDown();
  }
}
