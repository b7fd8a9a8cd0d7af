package dev.teckel.internal.exchange;

import dev.teckel.model.type.StructType;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows that are read one at a time. */
public interface RowSource extends Closeable {
  StructType schema();

  /** The next row, which the caller may keep, or null after the last. */
  @Nullable Object @Nullable [] read() throws IOException;
}
