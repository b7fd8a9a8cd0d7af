package dev.teckel.internal.files.write;

import dev.teckel.internal.files.read.ReadWorkers;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Packs blocks on several cores, as {@code pigz} does. They make one gzip member, since some
 * readers stop in silence after the first.
 */
public final class ParallelGzip {
  private static final int BLOCK_BYTES = 1 << 19;
  private static final int BLOCKS_AT_ONCE = 32;

  /** RFC 1952: deflate, without a name or a time, from an unknown system. */
  private static final byte[] HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

  /** RFC 1951: an empty block that is marked as the last. */
  private static final short LAST_BLOCK = 3;

  private ParallelGzip() {}

  public static void pack(Path plain, Path file, int threads, BooleanSupplier cancelled)
      throws IOException {
    ReadWorkers workers = new ReadWorkers(threads);
    CRC32 checksum = new CRC32();
    // They are used again, since new ones would outlive the young heap and make it grow.
    List<byte[]> buffers = new ArrayList<>();
    long size = 0;
    try (InputStream text = Files.newInputStream(plain);
        OutputStream packed = Files.newOutputStream(file)) {
      packed.write(HEADER);
      for (boolean more = true; more; ) {
        if (cancelled.getAsBoolean()) {
          throw TeckelException.failed(
              Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled"));
        }
        List<ByteBuffer> blocks = new ArrayList<>();
        while (more && blocks.size() < BLOCKS_AT_ONCE) {
          if (buffers.size() == blocks.size()) {
            buffers.add(new byte[BLOCK_BYTES]);
          }
          byte[] block = buffers.get(blocks.size());
          int count = text.readNBytes(block, 0, block.length);
          checksum.update(block, 0, count);
          blocks.add(ByteBuffer.wrap(block, 0, count));
          size += count;
          more = count == block.length;
        }
        for (ByteArrayOutputStream part : workers.map(blocks.size(), i -> deflate(blocks.get(i)))) {
          part.writeTo(packed);
        }
      }
      ByteBuffer end = ByteBuffer.allocate(Short.BYTES + 2 * Integer.BYTES);
      end.order(ByteOrder.LITTLE_ENDIAN).putShort(LAST_BLOCK);
      packed.write(end.putInt((int) checksum.getValue()).putInt((int) size).array());
    }
  }

  /** A flush ends the bits at a byte, so that those of the next block can follow. */
  private static ByteArrayOutputStream deflate(ByteBuffer block) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 16];
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    deflater.setInput(block);
    for (int count = buffer.length; count == buffer.length; ) {
      count = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
      packed.write(buffer, 0, count);
    }
    deflater.end();
    return packed;
  }
}
