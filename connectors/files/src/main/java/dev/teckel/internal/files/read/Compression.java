package dev.teckel.internal.files.read;

import java.util.Locale;

/** How a text file is packed. */
public enum Compression {
  NONE,
  GZIP,
  ZSTD,
  BZIP2,
  XZ;

  /** What a file's name says. */
  public static Compression ofName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.endsWith(".gz") || lower.endsWith(".gzip")) {
      return GZIP;
    }
    if (lower.endsWith(".bz2") || lower.endsWith(".bzip2")) {
      return BZIP2;
    }
    if (lower.endsWith(".xz")) {
      return XZ;
    }
    return lower.endsWith(".zst") || lower.endsWith(".zstd") ? ZSTD : NONE;
  }

  /** Whether a connector of its name unpacks it. No engine is given such a file. */
  public boolean hasConnector() {
    return this == BZIP2 || this == XZ;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
