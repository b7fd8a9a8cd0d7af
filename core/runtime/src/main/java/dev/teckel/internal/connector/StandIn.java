package dev.teckel.internal.connector;

import dev.teckel.internal.files.publish.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * What a local stand-in stands for.
 *
 * @param body how many of the object's bytes come before its footer, or all if it is not Parquet
 * @param footer a digest of the object's own footer
 * @param mayChange false for a file that its table never writes again
 * @param storedNames the object's name for each top-level column that the stand-in names otherwise
 * @param deleted the positions of the rows that do not count
 * @param deletedKeys the files that hold the keys of further such rows
 */
public record StandIn(
    Bucket bucket,
    Bucket.Entry entry,
    long body,
    String footer,
    boolean mayChange,
    Map<String, String> storedNames,
    BitSet deleted,
    List<DeletedKeys> deletedKeys) {

  /**
   * The stand-in of a Parquet file whose rows delete those with the same values. A NULL equals a
   * NULL.
   *
   * @param columns those of both files, which store them alike
   * @param scope equal for the files of one series. What one of those applies to, the later ones do
   *     too.
   * @param sequence its place in that series
   */
  public record DeletedKeys(Path file, List<String> columns, List<?> scope, long sequence) {}

  static String digest(byte[] footer) {
    return new Digest().add(new String(footer, StandardCharsets.ISO_8859_1)).toString();
  }

  /** An object without rows is shorter before its footer than the mark of a stand-in. */
  long footerStart() {
    return Math.max(body, StandIns.MARK_BYTES);
  }

  /** The footer as the stand-in has it now. */
  byte[] footerOf(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      bytes.skipNBytes(footerStart());
      return bytes.readAllBytes();
    }
  }

  /** Whether the stand-in has been given another footer than the object has. */
  public boolean isAltered(Path file) throws IOException {
    return !digest(footerOf(file)).equals(footer);
  }
}
