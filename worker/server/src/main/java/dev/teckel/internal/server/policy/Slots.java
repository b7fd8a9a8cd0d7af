package dev.teckel.internal.server.policy;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The right to compute, which jobs and sessions get in the order in which they ask for it. */
public final class Slots {
  private final Set<Ticket> waiting = new LinkedHashSet<>();
  private int free;

  public Slots(int count) {
    free = count;
  }

  /** A place in the line, and later a slot. Closing gives up either. */
  public final class Ticket implements AutoCloseable {
    private final CompletableFuture<Boolean> turn = new CompletableFuture<>();
    private boolean holds;

    /** Gives true with the slot, or false if the ticket was closed first. */
    public CompletableFuture<Boolean> turn() {
      return turn;
    }

    @Override
    public void close() {
      synchronized (Slots.this) {
        waiting.remove(this);
        free += holds ? 1 : 0;
        holds = false;
      }
      turn.complete(false);
      grant();
    }
  }

  public Ticket request() {
    Ticket ticket = new Ticket();
    synchronized (this) {
      waiting.add(ticket);
    }
    grant();
    return ticket;
  }

  private void grant() {
    Ticket next;
    synchronized (this) {
      if (free == 0 || waiting.isEmpty()) {
        return;
      }
      next = waiting.iterator().next();
      waiting.remove(next);
      next.holds = true;
      free--;
    }
    next.turn.complete(true);
  }
}
