package dev.teckel.internal.server;

import dev.teckel.internal.server.job.JobQueue;
import dev.teckel.internal.server.net.Port;
import dev.teckel.internal.server.runner.RunnerPool;
import dev.teckel.internal.server.session.Sessions;
import dev.teckel.internal.worker.Worker;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker that listens, and how it stops. */
record RunningWorker(
    Port port, JobQueue jobs, Sessions sessions, RunnerPool runners, Duration grace)
    implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(RunningWorker.class);
  private static final Duration TIME_TO_CLEAR_UP = Duration.ofSeconds(20);
  private static final Duration POLL = Duration.ofMillis(20);

  @Override
  public String address() {
    return port.address();
  }

  /** The port stays open to the end, so that clients learn what became of their jobs. */
  @Override
  public void stop() {
    jobs.refuseMore();
    sessions.refuseMore();
    port.markStopping();
    LOG.info("stopping; accepted work has {} s to end", grace.toSeconds());
    await(() -> jobs.isIdle() && sessions.isIdle(), grace);
    jobs.abandonAll();
    sessions.closeAll();
    if (!await(() -> jobs.isIdle() && sessions.count() == 0, TIME_TO_CLEAR_UP)) {
      LOG.warn("some work did not end; the next run at its paths clears up after it");
    }
    runners.close();
    port.close();
    LOG.info("stopped");
  }

  private static boolean await(BooleanSupplier condition, Duration longest) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > longest.toNanos()) {
        return false;
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    return true;
  }
}
