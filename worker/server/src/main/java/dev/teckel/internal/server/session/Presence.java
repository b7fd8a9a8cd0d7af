package dev.teckel.internal.server.session;

import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.server.policy.Slots;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether a session's client is still there, and whether the session holds a slot. */
final class Presence {
  /** A run's calls follow each other closely, and it should not queue again for each. */
  private static final Duration LINGER = Duration.ofSeconds(1);

  private final Slots slots;
  private Slots.@Nullable Ticket ticket;
  private int openCalls;
  private int working;
  private long heardAt = System.nanoTime();
  private long workedAt;

  Presence(Slots slots) {
    this.slots = slots;
  }

  /** A client is there for as long as it waits for an answer. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void attend(CompletableFuture<?> call) {
    count(1);
    call.whenComplete((result, failure) -> count(-1));
  }

  private synchronized void count(int change) {
    openCalls += change;
    heardAt = System.nanoTime();
  }

  synchronized boolean isSilentFor(Duration time) {
    return openCalls == 0 && System.nanoTime() - heardAt > time.toNanos();
  }

  /** Waits for a slot, and does the work in it. */
  <T> T inSlot(Cancellation cancellation, Supplier<T> work) {
    Slots.Ticket mine;
    synchronized (this) {
      working++;
      mine = ticket == null ? slots.request() : ticket;
      ticket = mine;
    }
    try {
      CompletableFuture<Boolean> turn = mine.turn().copy();
      try (Cancellation.Registration waking = cancellation.onStop(() -> turn.complete(false))) {
        turn.join();
      }
      cancellation.check();
      return work.get();
    } finally {
      synchronized (this) {
        working--;
        workedAt = System.nanoTime();
      }
    }
  }

  synchronized void yieldIfIdle() {
    if (working == 0 && System.nanoTime() - workedAt > LINGER.toNanos()) {
      leave();
    }
  }

  synchronized void leave() {
    if (ticket != null) {
      ticket.close();
      ticket = null;
    }
  }
}
