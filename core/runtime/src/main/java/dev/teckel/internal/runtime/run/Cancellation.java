package dev.teckel.internal.runtime.run;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Stops a run, at its first failure or at the caller's request, and remembers which came first. */
public final class Cancellation {
  /** An action's subscription, which ends on closing. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private final AtomicReference<@Nullable TeckelException> reason = new AtomicReference<>();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();

  /** Stops the run because the caller wants it. */
  public void request() {
    stop(TeckelException.failed(Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled")));
  }

  /** Stops the run. Later failures are only the effects of the first, and are dropped. */
  public void stop(TeckelException failure) {
    reason.compareAndSet(null, failure);
    stopped.countDown();
    for (Runnable action : actions) {
      try {
        action.run();
      } catch (RuntimeException e) {
        // The other actions must still run, and the first failure is the one to report.
        failure.addSuppressed(e);
      }
    }
  }

  public boolean isStopped() {
    return reason.get() != null;
  }

  /** The reason for which the run was stopped, or else the given failure. */
  public TeckelException reasonOr(TeckelException failure) {
    return Objects.requireNonNullElse(reason.get(), failure);
  }

  /** Throws the reason for which the run was stopped, if it was. */
  public void check() {
    TeckelException failure = reason.get();
    if (failure != null) {
      throw failure;
    }
  }

  /** Runs an action when the run stops, or at once if it has. It may run more than once. */
  public Registration onStop(Runnable action) {
    Registration registration = onNextStop(action);
    if (isStopped()) {
      action.run();
    }
    return registration;
  }

  /** Runs an action at any stop from now on, for work that follows a failed run. */
  public Registration onNextStop(Runnable action) {
    actions.add(action);
    return () -> actions.remove(action);
  }

  /** Waits, and fails at once if the run is stopped meanwhile. */
  public void pause(Duration time) {
    try {
      if (!stopped.await(time.toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      request();
    }
    check();
  }
}
