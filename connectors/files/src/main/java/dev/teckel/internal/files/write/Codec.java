package dev.teckel.internal.files.write;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.teckel.internal.files.read.Compression;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** The values of {@code compression}. Each format takes some of them. */
public enum Codec {
  NONE,
  GZIP,
  ZSTD,
  SNAPPY,
  LZ4,
  BROTLI,
  DEFLATE,
  ZLIB;

  private static final int BUFFER = 1 << 16;

  /** Those that a format is written with. */
  static List<Codec> of(OutputFormat format) {
    return switch (format) {
      case CSV, JSON -> List.of(NONE, GZIP, ZSTD);
      case PARQUET -> List.of(NONE, GZIP, ZSTD, SNAPPY, LZ4, BROTLI);
      case AVRO -> List.of(NONE, DEFLATE, ZSTD, SNAPPY);
      case EXCEL -> List.of(NONE);
      case ORC -> List.of(NONE, ZLIB, ZSTD, SNAPPY, LZ4);
    };
  }

  /** What this codec adds to the name of a text file. */
  public String suffix() {
    return this == GZIP ? ".gz" : this == ZSTD ? ".zst" : "";
  }

  /** The codec as readers of text know it. */
  Compression forReading() {
    return Compression.valueOf(name());
  }

  /** Compresses text. */
  OutputStream compress(OutputStream bytes) throws IOException {
    return this == GZIP
        ? new GZIPOutputStream(bytes, BUFFER)
        : new BufferedOutputStream(this == ZSTD ? Zstd.compress(bytes) : bytes, BUFFER);
  }

  /** In a class of its own, so that the native library is loaded only for a zstd file. */
  private static final class Zstd {
    static OutputStream compress(OutputStream bytes) throws IOException {
      return new ZstdOutputStreamNoFinalizer(bytes);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
