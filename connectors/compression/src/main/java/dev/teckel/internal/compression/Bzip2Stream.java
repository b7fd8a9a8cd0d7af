package dev.teckel.internal.compression;

import dev.teckel.internal.files.read.ReadWorkers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/**
 * Unpacks the blocks of a bzip2 file on several cores. At any doubt it reads the file in one piece
 * instead, which also finds and words any damage.
 */
final class Bzip2Stream extends InputStream {
  private static final int BLOCKS_AT_ONCE = 16;

  /** A block holds about 900 kB, but 45 MB if its bytes repeat. The rest is unpacked when read. */
  private static final int HELD_BYTES = 1 << 20;

  private final Path path;
  private final ReadWorkers workers;
  private final Bzip2Blocks blocks;
  private InputStream current = InputStream.nullInputStream();
  private boolean inOnePiece;
  private long given;

  Bzip2Stream(Path path, ReadWorkers workers) throws IOException {
    this.path = path;
    this.workers = workers;
    blocks = new Bzip2Blocks(path);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (!inOnePiece) {
      try {
        int count = current.read(target, offset, length);
        while (count < 0 && unpackMore()) {
          count = current.read(target, offset, length);
        }
        given += Math.max(0, count);
        return count;
      } catch (IOException | UncheckedIOException doubt) {
        inOnePiece = true;
        current = Files.newInputStream(path);
        current = unpacking(current);
        current.skipNBytes(given);
      }
    }
    return current.read(target, offset, length);
  }

  private boolean unpackMore() throws IOException {
    List<Bzip2Blocks.Block> next = blocks.next(BLOCKS_AT_ONCE);
    current =
        new SequenceInputStream(
            Collections.enumeration(workers.map(next.size(), i -> unpack(next.get(i)))));
    return !next.isEmpty();
  }

  private InputStream unpack(Bzip2Blocks.Block block) {
    try {
      InputStream rest = unpacking(new ByteArrayInputStream(blocks.alone(block)));
      byte[] bytes = new byte[HELD_BYTES];
      int count = rest.readNBytes(bytes, 0, bytes.length);
      InputStream held = new ByteArrayInputStream(bytes, 0, count);
      return count < bytes.length ? held : new SequenceInputStream(held, rest);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static InputStream unpacking(InputStream packed) throws IOException {
    return new BZip2CompressorInputStream(
        new UnsynchronizedBufferedInputStream.Builder().setInputStream(packed).get(), true);
  }

  @Override
  public void close() throws IOException {
    try (blocks) {
      current.close();
    }
  }
}
