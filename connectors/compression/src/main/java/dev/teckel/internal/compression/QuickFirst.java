package dev.teckel.internal.compression;

import dev.teckel.internal.files.read.text.Decompressor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Unpacks a file in a quick way. At any doubt it goes on in the plain way instead, which also finds
 * and words any damage.
 */
final class QuickFirst extends InputStream {
  private final Path file;
  private final Decompressor plain;
  private InputStream current;
  private boolean doubted;
  private long given;

  QuickFirst(InputStream quick, Path file, Decompressor plain) {
    this.file = file;
    this.plain = plain;
    current = quick;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (!doubted) {
      try {
        int count = current.read(target, offset, length);
        given += Math.max(0, count);
        return count;
      } catch (IOException | UncheckedIOException doubt) {
        doubted = true;
        current.close();
        current = Files.newInputStream(file);
        current = plain.open(current);
        current.skipNBytes(given);
      }
    }
    return current.read(target, offset, length);
  }

  @Override
  public void close() throws IOException {
    current.close();
  }
}
