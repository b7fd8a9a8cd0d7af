package dev.teckel.internal.files.read.text;

import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;

/** Writes a copy row by row. A row can be taken back until it is committed. */
public final class ByteSink implements AutoCloseable {
  private static final int FLUSH_BYTES = 1 << 16;

  private final OutputStream target;
  private final Function<IOException, TeckelException> failure;
  private byte[] bytes = new byte[1 << 10];
  private int size;
  private int committed;
  private int longestRow;
  private long rows;

  public ByteSink(OutputStream target, Function<IOException, TeckelException> failure) {
    this.target = target;
    this.failure = failure;
  }

  /** Writes a file anew, and has a failure worded. */
  public static ByteSink replacing(Path file, Function<IOException, TeckelException> failure) {
    try {
      return new ByteSink(Files.newOutputStream(file), failure);
    } catch (IOException cause) {
      throw failure.apply(cause);
    }
  }

  public void write(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void write(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
  }

  public void write(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    write(encoded, 0, encoded.length);
  }

  /** Ends a row. */
  public void commit() {
    longestRow = Math.max(longestRow, size - committed);
    rows += size > committed ? 1 : 0;
    if (size >= FLUSH_BYTES) {
      try {
        target.write(bytes, 0, size);
      } catch (IOException cause) {
        throw failure.apply(cause);
      }
      size = 0;
    }
    committed = size;
  }

  /** Takes back what was written since the last commit. */
  public void rollBack() {
    size = committed;
  }

  /** The bytes of the longest row so far; 0 if there is none. */
  public int longestRow() {
    return longestRow;
  }

  /** The rows so far, without those that were taken back. */
  public long rows() {
    return rows;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, size + size / 2));
    }
  }

  @Override
  public void close() {
    try (target) {
      target.write(bytes, 0, committed);
    } catch (IOException cause) {
      throw failure.apply(cause);
    }
  }
}
