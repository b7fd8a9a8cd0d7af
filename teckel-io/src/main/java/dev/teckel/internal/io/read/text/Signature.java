package dev.teckel.internal.io.read.text;

import dev.teckel.internal.io.read.Compression;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** What the first bytes of a file say about it. */
final class Signature {
  static final int LENGTH = 256;

  /** The bytes as characters, one for one. */
  private final String head;

  Signature(byte[] head) {
    this.head = new String(head, StandardCharsets.ISO_8859_1);
  }

  Compression compression() {
    if (startsWith(0x1F, 0x8B, 0x08)) {
      return Compression.GZIP;
    }
    return startsWith(0x28, 0xB5, 0x2F, 0xFD) ? Compression.ZSTD : Compression.NONE;
  }

  /** What the file is, if it is something other than text that people take for a table. */
  Optional<String> binaryKind() {
    if (startsWith('P', 'K', 3, 4)) {
      return Optional.of("a zip archive or a spreadsheet's workbook");
    }
    if (startsWith(0xD0, 0xCF, 0x11, 0xE0)) {
      return Optional.of("a spreadsheet's workbook");
    }
    if (startsWith('P', 'A', 'R', '1', 0x15)) {
      return Optional.of("a Parquet file");
    }
    if (startsWith(0xFD, '7', 'z', 'X', 'Z')
        || (head.startsWith("BZh") && head.startsWith("1AY&SY", 4))) {
      return Optional.of("packed with xz or bzip2");
    }
    return compression() == Compression.NONE
        ? Optional.empty()
        : Optional.of("packed with " + compression());
  }

  boolean hasUtf8Mark() {
    return startsWith(0xEF, 0xBB, 0xBF);
  }

  /**
   * UTF-16 or UTF-32, as told by a byte order mark or by the zero bytes beside ASCII characters.
   */
  Optional<Charset> wideEncoding() {
    if (startsWith(0xFF, 0xFE, 0, 0) || startsWith(0, 0, 0xFE, 0xFF)) {
      return Optional.of(Charset.forName(startsWith(0) ? "UTF-32BE" : "UTF-32LE"));
    }
    if (startsWith(0xFF, 0xFE) || isMostlyZero(1)) {
      return Optional.of(StandardCharsets.UTF_16LE);
    }
    return startsWith(0xFE, 0xFF) || isMostlyZero(0)
        ? Optional.of(StandardCharsets.UTF_16BE)
        : Optional.empty();
  }

  private boolean isMostlyZero(int parity) {
    int lead = 0;
    for (int i = 0; i < head.length(); i++) {
      if (head.charAt(i) == 0) {
        lead += i % 2 == parity ? 1 : -1;
      }
    }
    return lead >= 2 && lead * 4 > head.length();
  }

  private boolean startsWith(int... bytes) {
    for (int i = 0; i < bytes.length; i++) {
      if (i >= head.length() || head.charAt(i) != bytes[i]) {
        return false;
      }
    }
    return true;
  }
}
