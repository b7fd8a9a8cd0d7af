package dev.teckel.internal.spark.read;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Quoted;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.text.JsonLines;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;

/** How Spark gets the rows of a group of files exactly. Later ways cost more. */
enum TextScan {
  /** In pieces, by several tasks. */
  SPLIT,
  /** Each file by one task. */
  WHOLE,
  /** From {@link JsonLines}, which the client writes. */
  COPIED;

  /** A task holds all the rows of a JSON array in memory. */
  private static final long LARGEST_ARRAY = 64 << 20;

  static TextScan of(FileGroup group) throws IOException {
    TextScan scan = SPLIT;
    for (DataFile file : group.files()) {
      TextScan needed =
          scan == COPIED
              ? COPIED
              : group.storage() instanceof Storage.Csv csv
                  ? ofCsv(file, csv, group.columns().size())
                  : group.storage() instanceof Storage.Json json ? ofJson(file, json) : SPLIT;
      scan = needed.compareTo(scan) > 0 ? needed : scan;
    }
    return scan;
  }

  /**
   * Spark 4.3 reads only the first of several objects, and rounds the numbers of a packed array.
   */
  private static TextScan ofJson(DataFile file, Storage.Json json) throws IOException {
    return switch (json.framing()) {
      case LINES -> SPLIT;
      case ARRAY ->
          json.compression() == Compression.NONE && Files.size(file.path()) <= LARGEST_ARRAY
              ? WHOLE
              : COPIED;
      case SEQUENCE -> COPIED;
    };
  }

  private static TextScan ofCsv(DataFile file, Storage.Csv csv, int width) throws IOException {
    boolean multiLine = file.quoted().contains(Quoted.LINE_BREAK);
    if (csv.separator() == 0) {
      return COPIED;
    }
    boolean mayBeBlank = width == 1 || csv.separator() <= ' ';
    if (!mayBeBlank && csv.nullValue().isEmpty() && !(multiLine && csv.lineEnd().length() > 1)) {
      return multiLine ? WHOLE : SPLIT;
    }
    try (Reader text = JsonLines.open(file.path(), csv.compression())) {
      return search(text, csv, multiLine ? WHOLE : SPLIT);
    }
  }

  /**
   * Spark 4.3 drops empty lines, and lines of white space unless it reads the file whole. It takes
   * a quoted {@code nullValue} for NULL, and turns the file's CRLF into LF within quotes.
   */
  private static TextScan search(Reader text, Storage.Csv csv, TextScan least) throws IOException {
    TextScan scan = least;
    String nullValue = csv.nullValue();
    char[] buffer = new char[1 << 16];
    boolean empty = true;
    boolean blank = true;
    boolean quoted = false;
    boolean mayOpen = true;
    // How much of nullValue the quoted text has been so far, or -1 if it is something else.
    int matched = -1;
    for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
      for (int i = 0; i < count; i++) {
        char next = buffer[i];
        if (next == csv.quote() && (quoted || mayOpen)) {
          if (quoted && matched > 0 && matched == nullValue.length()) {
            return COPIED;
          }
          quoted = !quoted;
          matched = 0;
        } else if (quoted) {
          if (next == '\r' && csv.lineEnd().length() > 1) {
            return COPIED;
          }
          boolean goesOn =
              matched >= 0 && matched < nullValue.length() && nullValue.charAt(matched) == next;
          matched = goesOn ? matched + 1 : -1;
        } else if (next == '\n') {
          if (empty) {
            return COPIED;
          }
          scan = blank ? WHOLE : scan;
          empty = true;
          blank = true;
          mayOpen = true;
          continue;
        } else {
          mayOpen = next == csv.separator();
        }
        empty &= next == '\r';
        blank &= next <= ' ';
      }
    }
    return blank && !empty ? WHOLE : scan;
  }
}
