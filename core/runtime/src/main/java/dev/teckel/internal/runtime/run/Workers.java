package dev.teckel.internal.runtime.run;

import dev.teckel.internal.common.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs tasks on a bounded number of daemon threads, whose stacks are deep enough for any plan. */
public final class Workers {

  private final int limit;
  private final Cancellation cancellation;

  public Workers(int limit, Cancellation cancellation) {
    this.limit = limit;
    this.cancellation = cancellation;
  }

  /** Does work on a deep thread and waits for it. An interrupt of the caller cancels the run. */
  public static <T> T onDeepStack(Cancellation cancellation, Supplier<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Thread thread =
        start(
            () -> {
              try {
                result.complete(work.get());
              } catch (Throwable failure) {
                result.completeExceptionally(failure);
              }
            });
    join(List.of(thread), cancellation);
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw e;
    }
  }

  /**
   * Runs the task for every item, on the calling thread too, and returns only when none is running.
   * The first failure stops the run and is thrown.
   */
  public <T> void forEach(List<T> items, Consumer<T> task) {
    cancellation.check();
    if (items.size() == 1) {
      // Nothing else is running, so a failure leaves nothing to cancel.
      task.accept(items.get(0));
      return;
    }
    AtomicInteger next = new AtomicInteger();
    Runnable worker = () -> drain(items, next, task);
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < Math.min(limit, items.size()); i++) {
      helpers.add(start(worker));
    }
    worker.run();
    join(helpers, cancellation);
    cancellation.check();
  }

  private <T> void drain(List<T> items, AtomicInteger next, Consumer<T> task) {
    try {
      for (int i = next.getAndIncrement();
          i < items.size() && !cancellation.isStopped();
          i = next.getAndIncrement()) {
        task.accept(items.get(i));
      }
    } catch (Throwable failure) {
      cancellation.stop(Failures.of(failure, "the run"));
    }
  }

  private static Thread start(Runnable work) {
    Thread thread = Daemons.named("worker", Daemons.DEEP_STACK).newThread(work);
    thread.start();
    return thread;
  }

  /** Outlasts interrupts, since the threads may be writing files that the caller would remove. */
  private static void join(List<Thread> threads, Cancellation cancellation) {
    boolean interrupted = Thread.interrupted();
    if (interrupted) {
      cancellation.request();
    }
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
          cancellation.request();
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
