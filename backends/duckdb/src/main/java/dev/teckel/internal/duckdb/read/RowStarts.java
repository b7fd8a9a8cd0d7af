package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.text.EightBytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the first row of a checked CSV file, and then a row after every so many bytes. */
final class RowStarts {
  private static final int BLOCK_BYTES = 1 << 17;

  private RowStarts() {}

  /** A line feed ends a row if the number of quotes before it is even. */
  static List<Long> ofCsv(Path path, Storage.Csv csv, long apart, Runnable checkCancelled)
      throws IOException {
    List<Long> starts = new ArrayList<>(csv.header() ? List.of() : List.of(0L));
    long wanted = csv.header() ? 0 : apart;
    byte[] block = new byte[BLOCK_BYTES];
    boolean quoted = false;
    boolean rowEnded = false;
    try (InputStream file = Files.newInputStream(path)) {
      int length;
      for (long offset = 0;
          (length = file.readNBytes(block, 0, BLOCK_BYTES)) > 0;
          offset += length) {
        checkCancelled.run();
        for (int at = 0; at < length; at++) {
          if (offset + at + Long.BYTES <= wanted && at + Long.BYTES < length) {
            int words = (int) (Math.min(wanted - offset, length - 1) - at) / Long.BYTES;
            quoted ^= EightBytes.isCountOdd(block, at, words, EightBytes.repeat(csv.quote()));
            at += words * Long.BYTES;
          }
          if (rowEnded) {
            starts.add(offset + at);
            wanted = offset + at + apart;
          }
          quoted ^= block[at] == csv.quote();
          rowEnded = block[at] == '\n' && !quoted && offset + at >= wanted;
        }
      }
    }
    return starts;
  }
}
