package dev.teckel.internal.polars;

import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Quoted;
import dev.teckel.internal.files.read.dataset.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Set;

/** Which text files Polars' readers take as they are. */
final class TextFiles {
  /** The second bytes that, after an {@code x}, start a zlib stream. */
  private static final Set<Integer> ZLIB = Set.of(0x01, 0x5E, 0x9C, 0xDA);

  private TextFiles() {}

  static boolean areReadExactly(FileGroup group) {
    if (group.storage() instanceof Storage.Csv csv) {
      // Polars 2.2 takes even a quoted marker for NULL.
      boolean marksNull = !csv.nullValue().isEmpty() && group.has(Quoted.NULL);
      return csv.separator() < 0x80
          && csv.quote() < 0x80
          && csv.lineEnd().endsWith("\n")
          && !marksNull
          && group.files().stream().noneMatch(TextFiles::looksCompressed);
    }
    return group.storage() instanceof Storage.Json json && json.framing() == Storage.Framing.LINES;
  }

  /** Polars 2.2 unpacks whatever starts as a compressed file does. */
  private static boolean looksCompressed(DataFile file) {
    try (InputStream bytes = Files.newInputStream(file.path())) {
      return bytes.read() == 'x' && ZLIB.contains(bytes.read());
    } catch (IOException unreadable) {
      // The scan reports it.
      return false;
    }
  }
}
