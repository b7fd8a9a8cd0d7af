package dev.teckel.internal.files.read.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;

/**
 * Decompresses a page. Snappy and LZ4 only alternate literal bytes with copies of earlier ones, so
 * they are decoded here, and every application is spared a native library or {@code Unsafe}.
 */
final class Codecs {
  private final byte[] packed;
  private final byte[] plain;
  private int read;
  private int written;

  private Codecs(byte[] packed, int size) {
    this.packed = packed;
    plain = new byte[size];
  }

  /** The codec goes by its number in parquet.thrift. */
  static byte[] unpack(int codec, byte[] packed, int size) throws IOException {
    return switch (codec) {
      case 0 -> packed;
      case 1 -> new Codecs(packed, size).snappy();
      case 2 -> gzip(packed, size);
      case 5 -> new Codecs(packed, size).hadoopLz4();
      case 6 -> Zstd.decompress(packed, size);
      case 7 -> new Codecs(packed, size).lz4(packed.length);
      default -> throw new Pages.Undecodable(codec == 4 ? "Brotli" : "an unknown compression");
    };
  }

  private static byte[] gzip(byte[] packed, int size) throws IOException {
    try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return unpacked.readNBytes(size);
    }
  }

  private byte[] snappy() {
    while (packed[read] < 0) {
      read++;
    }
    read++;
    while (written < plain.length) {
      int tag = number(1);
      int length = tag >> 2;
      switch (tag & 3) {
        case 0 -> literal(1 + (length < 60 ? length : number(length - 59)));
        case 1 -> copy((tag >> 5) << 8 | number(1), 4 + (length & 7));
        case 2 -> copy(number(2), 1 + length);
        default -> copy(number(4), 1 + length);
      }
    }
    return plain;
  }

  /** Hadoop puts two lengths before each block, and early writers of Arrow did not. */
  private byte[] hadoopLz4() {
    ByteBuffer lengths = ByteBuffer.wrap(packed);
    if (packed.length < Long.BYTES
        || Integer.compareUnsigned(lengths.getInt(0), plain.length) > 0) {
      return lz4(packed.length);
    }
    while (written < plain.length) {
      int frameEnd = written + lengths.getInt(read);
      read += Integer.BYTES;
      while (written < frameEnd) {
        int stored = lengths.getInt(read);
        read += Integer.BYTES;
        lz4(read + stored);
      }
    }
    return plain;
  }

  private byte[] lz4(int end) {
    while (read < end) {
      int token = number(1);
      literal(lz4Length(token >> 4));
      if (read < end) {
        copy(number(2), 4 + lz4Length(token & 15));
      }
    }
    return plain;
  }

  private int lz4Length(int start) {
    int length = start;
    for (int more = start == 15 ? 255 : 0; more == 255; length += more) {
      more = number(1);
    }
    return length;
  }

  /** Of some bytes, with the lowest first. */
  private int number(int bytes) {
    int value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (packed[read++] & 0xFF) << (Byte.SIZE * i);
    }
    return value;
  }

  private void literal(int length) {
    System.arraycopy(packed, read, plain, written, length);
    read += length;
    written += length;
  }

  private void copy(int back, int length) {
    if (back >= length) {
      System.arraycopy(plain, written - back, plain, written, length);
    } else {
      // It reaches into itself.
      for (int i = written; i < written + length; i++) {
        plain[i] = plain[i - back];
      }
    }
    written += length;
  }
}
