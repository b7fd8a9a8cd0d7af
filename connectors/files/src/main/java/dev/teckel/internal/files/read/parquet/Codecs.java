package dev.teckel.internal.files.read.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;

/** Decompresses a page. */
public final class Codecs {
  private Codecs() {}

  /** The codec goes by its number in parquet.thrift. */
  public static byte[] unpack(int codec, byte[] packed, int size) throws IOException {
    return switch (codec) {
      case 0 -> packed;
      case 1 -> block(new SnappyDecompressor(), packed, size);
      case 2 -> all(new GZIPInputStream(new ByteArrayInputStream(packed)), size);
      case 5 -> hadoopLz4(packed, size);
      case 6 -> Zstd.decompress(packed, size);
      case 7 -> block(new Lz4Decompressor(), packed, size);
      default -> throw new Pages.Undecodable(codec == 4 ? "Brotli" : "an unknown compression");
    };
  }

  /** Hadoop puts two lengths before each block, and early writers of Arrow did not. */
  private static byte[] hadoopLz4(byte[] packed, int size) throws IOException {
    boolean framed =
        packed.length >= Long.BYTES
            && Integer.compareUnsigned(ByteBuffer.wrap(packed).getInt(), size) <= 0;
    return framed
        ? all(new Lz4HadoopStreams(size).createInputStream(new ByteArrayInputStream(packed)), size)
        : block(new Lz4Decompressor(), packed, size);
  }

  private static byte[] block(Decompressor codec, byte[] packed, int size) {
    byte[] plain = new byte[size];
    try {
      codec.decompress(packed, 0, packed.length, plain, 0, size);
    } catch (MalformedInputException corrupt) {
      throw new IllegalArgumentException("a page cannot be unpacked", corrupt);
    }
    return plain;
  }

  private static byte[] all(InputStream unpacked, int size) throws IOException {
    try (unpacked) {
      return unpacked.readNBytes(size);
    }
  }
}
