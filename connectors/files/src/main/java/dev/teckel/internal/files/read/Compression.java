package dev.teckel.internal.files.read;

import java.util.Locale;

/** How a text file is packed. */
public enum Compression {
  NONE,
  GZIP,
  ZSTD;

  /** What a file's name says. */
  public static Compression ofName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.endsWith(".gz") || lower.endsWith(".gzip")) {
      return GZIP;
    }
    return lower.endsWith(".zst") || lower.endsWith(".zstd") ? ZSTD : NONE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
