package dev.teckel.internal.io.write;

import dev.teckel.internal.io.read.Compression;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** The values of {@code compression}. Parquet takes them all, and text the first three. */
public enum Codec {
  NONE,
  GZIP,
  ZSTD,
  SNAPPY,
  LZ4,
  BROTLI;

  private static final int BUFFER = 1 << 16;

  /** What this codec adds to the name of a text file. */
  public String suffix() {
    return this == GZIP ? ".gz" : this == ZSTD ? ".zst" : "";
  }

  /** The codec as readers of text know it. */
  Compression forReading() {
    return Compression.valueOf(name());
  }

  /** Compresses with gzip or not at all; options that would need more are refused. */
  OutputStream compress(OutputStream bytes) throws IOException {
    return this == GZIP
        ? new GZIPOutputStream(bytes, BUFFER)
        : new BufferedOutputStream(bytes, BUFFER);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
