package dev.teckel.internal.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Takes items from a source on another thread, while the caller uses those before. The items, and a
 * failure among them, come in the source's order. A short source starts no thread.
 */
public final class ReadAhead<T, E extends Exception> implements AutoCloseable {
  /** A batch is what the source gives in this time, which bounds its bytes too. */
  private static final long BATCH_NANOS = 2_000_000;

  /** Gives null after its last item. */
  public interface Source<T, E extends Exception> {
    @Nullable T next() throws E;
  }

  private record Batch<T>(List<T> items, boolean isLast, @Nullable Throwable failure) {}

  private final Source<T, E> source;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Daemons.named("read-ahead", Daemons.DEEP_STACK));
  private Batch<T> batch = new Batch<>(List.of(), false, null);
  private Iterator<T> items = Collections.emptyIterator();
  private @Nullable CompletableFuture<Batch<T>> following;

  public ReadAhead(Source<T, E> source) {
    this.source = source;
  }

  /** The next item, or null after the last. */
  @SuppressWarnings("unchecked") // The source throws no other checked exception.
  public @Nullable T next() throws E {
    while (!items.hasNext()) {
      if (batch.failure() instanceof Error error) {
        throw error;
      }
      if (batch.failure() instanceof Exception failure) {
        throw (E) failure;
      }
      if (batch.isLast()) {
        return null;
      }
      batch = following == null ? take() : following.join();
      following = batch.isLast() ? null : CompletableFuture.supplyAsync(this::take, thread);
      items = batch.items().iterator();
    }
    return items.next();
  }

  private Batch<T> take() {
    List<T> taken = new ArrayList<>();
    long start = System.nanoTime();
    try {
      for (T item = source.next(); item != null; item = source.next()) {
        taken.add(item);
        if (System.nanoTime() - start > BATCH_NANOS) {
          return new Batch<>(taken, false, null);
        }
      }
      return new Batch<>(taken, true, null);
    } catch (Exception | Error failure) {
      return new Batch<>(taken, true, failure);
    }
  }

  /** Waits until the source is no longer in use, so that the caller can close it. */
  @Override
  public void close() {
    if (following != null) {
      following.join();
    }
    thread.shutdown();
  }
}
