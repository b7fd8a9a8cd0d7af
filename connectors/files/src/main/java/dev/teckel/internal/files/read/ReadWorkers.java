package dev.teckel.internal.files.read;

import dev.teckel.internal.common.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;

/**
 * Spreads work over the cores. The caller works too, and nested calls share one allowance of
 * threads.
 */
public final class ReadWorkers {
  private final Semaphore spare;

  public ReadWorkers(int threads) {
    spare = new Semaphore(threads - 1);
  }

  /**
   * The results of the tasks 0 to {@code count - 1}. Of several failures, the first in that order
   * is thrown.
   */
  public <T> List<T> map(int count, IntFunction<T> task) {
    if (count == 1) {
      return List.of(task.apply(0));
    }
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    AtomicReferenceArray<Throwable> failures = new AtomicReferenceArray<>(count);
    AtomicInteger next = new AtomicInteger();
    Runnable work =
        () -> {
          for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
            try {
              results.set(i, task.apply(i));
            } catch (RuntimeException | Error failure) {
              failures.set(i, failure);
              next.set(count);
            }
          }
        };
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    while (helpers.size() < count - 1 && spare.tryAcquire()) {
      helpers.add(CompletableFuture.runAsync(work, this::start));
    }
    work.run();
    helpers.forEach(CompletableFuture::join);
    List<T> ordered = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      if (failures.get(i) instanceof RuntimeException failure) {
        throw failure;
      }
      if (failures.get(i) instanceof Error failure) {
        throw failure;
      }
      ordered.add(results.get(i));
    }
    return ordered;
  }

  private void start(Runnable work) {
    Daemons.start(
        "read",
        () -> {
          work.run();
          spare.release();
        });
  }
}
