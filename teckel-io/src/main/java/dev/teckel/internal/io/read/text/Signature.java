package dev.teckel.internal.io.read.text;

import dev.teckel.internal.common.Decoding;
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

  /** The encoding that a byte order mark names. */
  Optional<Charset> marked() {
    return Decoding.marked(head.getBytes(StandardCharsets.ISO_8859_1));
  }

  /**
   * Whether there are zero bytes from the first line on. UTF-16 has them, and may pass for UTF-8.
   */
  boolean isWide() {
    int zero = head.indexOf(0);
    return zero >= 0 && head.lastIndexOf('\n', zero - 2) < 0 && head.lastIndexOf(0) > zero;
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
