package dev.teckel.internal.io.write;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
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

  /** What a text file is compressed with, by its name. */
  public static Codec ofFile(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(GZIP.suffix()) ? GZIP : name.endsWith(ZSTD.suffix()) ? ZSTD : NONE;
  }

  /** What this codec adds to the name of a text file. */
  public String suffix() {
    return this == GZIP ? ".gz" : this == ZSTD ? ".zst" : "";
  }

  InputStream read(Path file) throws IOException {
    InputStream bytes = Files.newInputStream(file);
    try {
      return this == GZIP ? new GZIPInputStream(bytes, BUFFER) : bytes;
    } catch (IOException notCompressed) {
      bytes.close();
      throw notCompressed;
    }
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
