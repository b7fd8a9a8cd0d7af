package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.files.read.parquet.ParquetAppend;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.WriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Joins what several statements write, one after another, into a file that the last completes. */
public final class FilePieces {
  private final int count;
  private int written;
  private @Nullable ParquetAppend parquet;

  public FilePieces(int count) {
    this.count = count;
  }

  /**
   * Some readers of zstd stop in silence after its first frame, so such text is written at once.
   */
  public static boolean canBeJoined(WriteOptions options) {
    return options.partitionBy().isEmpty()
        && !(options.format().isText() && options.codec() == Codec.ZSTD);
  }

  boolean areSeveral() {
    return count > 1;
  }

  boolean isFirstNext() {
    return written == 0;
  }

  /** Where the next statement is to write. */
  Path next(Path file) {
    return isFirstNext() ? file : Path.of(file + ".piece");
  }

  /** Takes what it has written. Text in gzip can follow other such text as it is. */
  void join(Path file, boolean isText) throws IOException {
    Path piece = next(file);
    if (written++ == 0) {
      return;
    }
    if (isText) {
      try (OutputStream end = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
        Files.copy(piece, end);
      }
    } else {
      if (parquet == null) {
        parquet = new ParquetAppend(file);
      }
      parquet.add(piece);
      if (written == count) {
        parquet.finish();
      }
    }
    Files.delete(piece);
  }
}
