package dev.teckel.internal.server.session;

import dev.teckel.backend.Backend;
import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.run.Scratch;
import dev.teckel.internal.server.policy.Policy;
import dev.teckel.model.diagnostic.Diagnostic;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.slf4j.MDC;

/**
 * One client's engine, frames and staged files, which last until it closes them or falls silent.
 */
public final class WorkerSession<F> {
  private final String id;
  private final Setup setup;
  private final Backend<F> backend;
  private final RunContext context;
  private final SessionFrames<F> frames;
  private final Writes<F> writes;

  /** Calls share it, and closing waits for them. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  private final AtomicBoolean asking = new AtomicBoolean();
  private volatile OptionalDouble progress = OptionalDouble.empty();
  private volatile boolean closed;

  /** The parts of a session that do not depend on its type of frame. */
  record Setup(
      CreateSessionRequest request,
      String engine,
      Duration lease,
      Notices notices,
      Presence presence,
      Allotment allotment) {}

  WorkerSession(String id, Backend<F> backend, RunContext context, Policy policy, Setup setup) {
    this.id = id;
    this.setup = setup;
    this.backend = backend;
    this.context = context;
    frames = new SessionFrames<>(backend, context, setup.engine(), policy, setup.allotment());
    writes = new Writes<>(backend, context, setup.engine(), policy, setup.allotment(), frames);
    context.cancellation().onStop(backend::cancel);
  }

  public String id() {
    return id;
  }

  /** What the session was asked to be. */
  public CreateSessionRequest request() {
    return setup.request();
  }

  public Duration lease() {
    return setup.lease();
  }

  public SessionFrames<F> frames() {
    return frames;
  }

  public Writes<F> writes() {
    return writes;
  }

  /** Counts the client as present until its call has ended, in whatever way. */
  public void attend(CompletableFuture<?> call) {
    setup.presence().attend(call);
  }

  /** Does work that may compute, and so waits for a slot. */
  public <T> T compute(Supplier<T> work) {
    return whileOpen(() -> setup.presence().inSlot(context.cancellation(), work));
  }

  /** Does work that needs no slot. */
  public <T> T whileOpen(Supplier<T> work) {
    use.readLock().lock();
    try (MDC.MDCCloseable named = MDC.putCloseable("session", id)) {
      if (closed) {
        throw Sessions.notFound();
      }
      return work.get();
    } finally {
      use.readLock().unlock();
    }
  }

  /** The notices that no answer has carried yet. */
  public List<Diagnostic> takeNotices() {
    return setup.notices().take();
  }

  /** The same, but they stay, since the call that caused them must not return without them. */
  public List<Diagnostic> peekNotices() {
    return setup.notices().peek();
  }

  /**
   * How far the queries were when last asked. An engine may be slow to tell, and a heartbeat must
   * not be.
   */
  public OptionalDouble progress(Executor asker) {
    if (asking.compareAndSet(false, true)) {
      asker.execute(
          () -> {
            try {
              progress =
                  closed || context.isCancelled() ? OptionalDouble.empty() : backend.progress();
            } finally {
              asking.set(false);
            }
          });
    }
    return progress;
  }

  public void cancel() {
    if (!closed) {
      context.cancellation().request();
    }
  }

  Setup setup() {
    return setup;
  }

  /** Stops what runs, and removes what was staged. A publication that has begun ends first. */
  void close() {
    if (!use.writeLock().tryLock()) {
      cancel();
      use.writeLock().lock();
    }
    try (Scratch scratch = context.scratchFolder();
        backend) {
      closed = true;
      writes.closeAll();
    } finally {
      setup.presence().leave();
      use.writeLock().unlock();
    }
  }
}
