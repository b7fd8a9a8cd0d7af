package dev.teckel.internal.files.publish;

import dev.teckel.internal.common.Daemons;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Syncs files while an engine writes them, so that the last sync has little left to wait for. */
public final class EarlySync {
  private static final long WORTH_BYTES = 4 << 20;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /**
   * A folder of thousands of partitions is listed for no more than one part in this of the time.
   */
  private static final int LISTING_SHARE = 50;

  private final Path top;
  private final Map<Path, Long> synced = new HashMap<>();
  private final CountDownLatch written = new CountDownLatch(1);

  private EarlySync(Path top) {
    this.top = top;
  }

  /** Runs what writes at or below a path. The caller must still sync it all afterwards. */
  public static <T> T during(Path top, Supplier<T> write) throws IOException {
    EarlySync sync = new EarlySync(top);
    CompletableFuture<@Nullable IOException> ended =
        CompletableFuture.supplyAsync(sync::follow, task -> Daemons.start("sync", task));
    T result;
    try {
      result = write.get();
    } finally {
      sync.written.countDown();
      ended.join();
    }
    // The system tells of lost data only once, so the last sync would not hear of it.
    IOException failure = ended.join();
    if (failure != null) {
      throw failure;
    }
    return result;
  }

  private @Nullable IOException follow() {
    try {
      long pause = PAUSE_NANOS;
      while (!written.await(pause, TimeUnit.NANOSECONDS)) {
        long start = System.nanoTime();
        Map<Path, Fingerprint> files = Disk.files(top);
        pause = Math.max(PAUSE_NANOS, (System.nanoTime() - start) * LISTING_SHARE);
        for (Map.Entry<Path, Fingerprint> file : files.entrySet()) {
          long size = file.getValue().size();
          if (size - synced.getOrDefault(file.getKey(), 0L) >= WORTH_BYTES) {
            Disk.sync(file.getKey());
            synced.put(file.getKey(), size);
          }
        }
      }
      return null;
    } catch (FileSystemException | InterruptedException notOpened) {
      // The writer may move its files, or hold them for itself. They wait for the last sync.
      return null;
    } catch (IOException failure) {
      return failure;
    }
  }
}
