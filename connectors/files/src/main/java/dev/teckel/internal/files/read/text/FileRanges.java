package dev.teckel.internal.files.read.text;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** Copies bytes from file to file within the operating system. */
public final class FileRanges {
  private static final long BYTES_AT_ONCE = 64 << 20;

  private FileRanges() {}

  /** Writes the bytes from one offset up to before another. */
  public static void append(
      FileChannel source, long from, long to, FileChannel target, Runnable checkCancelled)
      throws IOException {
    for (long at = from; at < to; ) {
      checkCancelled.run();
      long count = source.transferTo(at, Math.min(BYTES_AT_ONCE, to - at), target);
      if (count == 0) {
        throw new EOFException();
      }
      at += count;
    }
  }
}
