package dev.teckel.internal.files.read.text;

import dev.teckel.internal.common.Decoding;
import dev.teckel.internal.files.read.Compression;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** What the first bytes of a file say about it. */
final class Signature {
  private static final int TAR_MARK = 257;
  static final int LENGTH = TAR_MARK + Long.BYTES;

  /** The bytes as characters, one for one. */
  private final String head;

  Signature(byte[] head) {
    this.head = new String(head, StandardCharsets.ISO_8859_1);
  }

  String head() {
    return head;
  }

  Compression compression() {
    if (startsWith(0x1F, 0x8B, 0x08)) {
      return Compression.GZIP;
    }
    if (startsWith(0xFD, '7', 'z', 'X', 'Z')) {
      return Compression.XZ;
    }
    if (head.startsWith("BZh") && head.startsWith("1AY&SY", 4)) {
      return Compression.BZIP2;
    }
    return startsWith(0x28, 0xB5, 0x2F, 0xFD) ? Compression.ZSTD : Compression.NONE;
  }

  /** A kind of file that is no text, and how to get at its data. */
  record Binary(String kind, String help) {}

  /** What the file is, if it is something other than text that people take for a table. */
  Optional<Binary> binary() {
    if (head.startsWith("SQLite format 3\0")) {
      return database("SQLite", "sqlite");
    }
    if (head.startsWith("DUCK", Long.BYTES) && head.indexOf(0, Long.BYTES) >= 0) {
      return database("DuckDB", "duckdb");
    }
    if (startsWith('P', 'A', 'R', '1', 0x15)) {
      return format("a Parquet file", "parquet");
    }
    if (startsWith('O', 'b', 'j', 1)) {
      return format("an Avro file", "avro");
    }
    if (startsWith('P', 'K', 3, 4)) {
      return Optional.of(
          new Binary(
              "a zip archive or a spreadsheet's workbook",
              "read a workbook with the format `excel`, and an archive with a path such as `drop.zip/*.csv`"));
    }
    if (head.startsWith("ustar", TAR_MARK) && head.indexOf(0) >= 0) {
      return Optional.of(new Binary("a tar archive", "unpack it, or use a zip archive"));
    }
    return otherKind()
        .map(kind -> new Binary(kind, "check the input's `compression`, or save the data as text"));
  }

  private static Optional<Binary> database(String name, String scheme) {
    return Optional.of(
        new Binary(
            "a " + name + " database",
            "read a table of it with `{format: jdbc, path: \"jdbc:"
                + scheme
                + ":FILE\", options: {dbtable: TABLE}}`"));
  }

  private static Optional<Binary> format(String kind, String format) {
    return Optional.of(new Binary(kind, "read it with the format `" + format + "`"));
  }

  private Optional<String> otherKind() {

    if (startsWith(0xD0, 0xCF, 0x11, 0xE0)) {
      return Optional.of("a spreadsheet's workbook");
    }
    if (head.startsWith("%PDF-")) {
      return Optional.of("a PDF document");
    }
    if (startsWith(0x89, 'P', 'N', 'G') || startsWith(0xFF, 0xD8, 0xFF)) {
      return Optional.of("an image");
    }

    if (compression() != Compression.NONE) {
      return Optional.of("packed with " + compression());
    }
    // No encoding of text has so many zero bytes in a row at its start.
    int zeros = head.indexOf("\0".repeat(Long.BYTES));
    return zeros >= 0 && head.lastIndexOf('\n', zeros) < 0
        ? Optional.of("a binary file")
        : Optional.empty();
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
