package dev.teckel.internal.connector;

import dev.teckel.internal.files.publish.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * What a local stand-in stands for.
 *
 * @param body how many of the object's bytes come before its footer, or all if it is not Parquet
 * @param footer a digest of the object's own footer
 * @param mayChange false for a file that its table never writes again
 * @param original the stand-in with the object's own footer, of which this one is a copy that may
 *     name columns and fields otherwise
 * @param deleted the positions of the rows that do not count
 * @param deletedKeys further such rows, by their keys
 */
public record StandIn(
    Bucket bucket,
    Bucket.Entry entry,
    long body,
    String footer,
    boolean mayChange,
    Optional<Path> original,
    BitSet deleted,
    List<DeletedKeys> deletedKeys) {

  /**
   * The keys of a Parquet file.
   *
   * @param parts for each part of the key, the names that lead to it, or none if it is always NULL
   */
  public record Keys(Path file, List<List<String>> parts) {}

  /**
   * A file whose keys delete the rows that have them. A NULL equals a NULL.
   *
   * @param scope equal for the files of one series. What one of those applies to, the later ones do
   *     too.
   * @param sequence its place in that series
   */
  public record KeyFile(Keys keys, List<?> scope, long sequence) {}

  /**
   * The files that delete rows by one key.
   *
   * @param ids tell that key from the table's others
   */
  public record DeletedKeys(List<Integer> ids, Keys own, List<KeyFile> files) {}

  static String digest(byte[] footer) {
    return new Digest().add(new String(footer, StandardCharsets.ISO_8859_1)).toString();
  }

  /** An object without rows is shorter before its footer than the mark of a stand-in. */
  long footerStart() {
    return Math.max(body, StandIns.MARK_BYTES);
  }

  /** The footer as the stand-in has it now. */
  public byte[] footerOf(Path file) throws IOException {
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
