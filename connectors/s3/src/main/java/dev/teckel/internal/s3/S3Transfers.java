package dev.teckel.internal.s3;

import dev.teckel.internal.common.Daemons;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Transfers large objects in pieces, side by side. A retry then repeats only one piece. */
final class S3Transfers {
  private static final long SMALLEST = 8L << 20;
  private static final int MOST = 10_000;
  private static final int THREADS = 8;

  /**
   * @param number from 1
   */
  record Piece(int number, long offset, long length) {}

  interface Transfer<T> {
    T of(Piece piece) throws IOException;
  }

  private final ConnectorContext run;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Daemons.named("s3", 0));

  S3Transfers(ConnectorContext run) {
    this.run = run;
  }

  /** The result for each piece of so many bytes, of which there is at least one. */
  <T> List<T> transfer(long size, Transfer<T> transfer) throws IOException {
    return transfer(pieces(0, size), transfer);
  }

  /** A range in pieces, of which there is at least one. */
  static List<Piece> pieces(long start, long size) {
    long length = Math.max(SMALLEST, size / MOST + 1);
    List<Piece> pieces = new ArrayList<>();
    for (long offset = 0; offset == 0 || offset < size; offset += length) {
      pieces.add(new Piece(pieces.size() + 1, start + offset, Math.min(length, size - offset)));
    }
    return pieces;
  }

  <T> List<T> transfer(List<Piece> pieces, Transfer<T> transfer) throws IOException {
    List<Future<T>> started = new ArrayList<>();
    try {
      pieces.forEach(piece -> started.add(threads.submit(() -> transfer.of(piece))));
      List<T> results = new ArrayList<>();
      for (Future<T> piece : started) {
        results.add(await(piece));
      }
      return results;
    } finally {
      started.forEach(piece -> piece.cancel(true));
    }
  }

  private <T> T await(Future<T> piece) throws IOException {
    while (true) {
      run.checkCancelled();
      try {
        return piece.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        // The run may have been cancelled meanwhile.
      } catch (InterruptedException interruption) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the transfer was interrupted");
      } catch (ExecutionException failure) {
        if (failure.getCause() instanceof IOException known) {
          throw known;
        }
        throw new IllegalStateException(failure);
      }
    }
  }

  void checkCancelled() {
    run.checkCancelled();
  }

  void close() {
    threads.shutdownNow();
  }
}
