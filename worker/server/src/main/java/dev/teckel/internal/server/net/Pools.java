package dev.teckel.internal.server.net;

import com.linecorp.armeria.server.ServiceRequestContext;
import dev.teckel.internal.server.policy.Refusal;
import dev.teckel.internal.server.policy.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Threads for the calls that must not block the network's. Each kind has its own, so that none
 * starves another.
 */
public final class Pools {
  private static final int WAITING_CALLS = 1024;
  private static final int IDLE_SECONDS = 10;
  private static final int CONTROL_THREADS = 16;
  private static final int SESSION_THREADS = 1024;

  private final Executor parsing =
      bounded("parsing", Math.max(4, Runtime.getRuntime().availableProcessors()));
  private final Executor control = bounded("control", CONTROL_THREADS);

  /**
   * Without a queue, since a call may wait for a slot that another session gives up only by a call.
   */
  private final Executor sessions =
      new ThreadPoolExecutor(
          0,
          SESSION_THREADS,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Threads.named("session"));

  /** Each session has at most one task here. */
  private final Executor watching = Executors.newCachedThreadPool(Threads.named("progress"));

  private static Executor bounded(String name, int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(WAITING_CALLS),
            Threads.named(name));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** For asking engines how far they are. */
  Executor watching() {
    return watching;
  }

  /** For reading documents. */
  <T> CompletableFuture<T> parse(Supplier<T> work) {
    return on(parsing, work);
  }

  /** For brief calls that touch an engine, such as to cancel. */
  <T> CompletableFuture<T> control(Supplier<T> work) {
    return on(control, work);
  }

  /** For calls in a session, which may take hours. */
  <T> CompletableFuture<T> session(Supplier<T> work) {
    return on(sessions, work);
  }

  private static <T> CompletableFuture<T> on(Executor pool, Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, pool);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(
          new Refusal(
              Refusal.Reason.FULL, "the worker has too many calls in progress; try again later"));
    }
  }

  /** Ends when the present call does: answered, timed out, or given up by its client. */
  static CompletableFuture<?> callEnd() {
    return ServiceRequestContext.current().log().whenComplete();
  }

  /** A wait that is dropped with its call. */
  @SuppressWarnings("FutureReturnValueIgnored")
  static <T> CompletableFuture<T> untilCallEnds(CompletableFuture<T> wait) {
    callEnd().thenRun(() -> wait.cancel(false));
    return wait;
  }

  /** What a failed future was failed with. */
  static Throwable cause(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }
}
