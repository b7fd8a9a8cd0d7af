package dev.teckel.internal.exchange;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file that is written one row at a time, and is complete once it is closed. */
public interface RowSink extends Closeable {
  /**
   * Adds a row.
   *
   * @throws BadValue if the file cannot hold one of its values; the file is then of no use
   */
  void write(@Nullable Object[] row) throws IOException;
}
