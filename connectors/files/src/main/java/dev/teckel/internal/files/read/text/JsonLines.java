package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.dataset.Storage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Copies a checked text file as one JSON object a line, where an engine's reader would misread it.
 */
public final class JsonLines {
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private JsonLines() {}

  /** The text of a file, after any byte order mark. */
  public static Reader open(Path file, Compression compression) throws IOException {
    Reader text =
        new BufferedReader(
            new InputStreamReader(Unpacking.open(file, compression, 0), StandardCharsets.UTF_8));
    try {
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
      return text;
    } catch (IOException failure) {
      text.close();
      throw failure;
    }
  }

  /**
   * The fields of a CSV file get the keys {@code f0}, {@code f1} and so on, and are all strings.
   */
  public static void write(Path file, Storage storage, Path copy) throws IOException {
    Compression compression =
        storage instanceof Storage.Csv csv
            ? csv.compression()
            : ((Storage.Json) storage).compression();
    try (Reader from = open(file, compression);
        Writer to = Files.newBufferedWriter(copy)) {
      if (storage instanceof Storage.Csv csv) {
        copyRows(from, csv, to);
      } else {
        copyObjects(from, to);
      }
    }
  }

  private static void copyRows(Reader from, Storage.Csv csv, Writer to) throws IOException {
    boolean skip = csv.header();
    StringBuilder field = new StringBuilder();
    StringBuilder row = new StringBuilder();
    for (int next = from.read(); next >= 0; next = from.read()) {
      row.setLength(0);
      for (int column = 0; column == 0 || next == csv.separator(); column++) {
        next = column == 0 ? next : from.read();
        boolean quoted = next == csv.quote();
        next = readField(from, next, csv, field);
        if (quoted || !(field.isEmpty() || csv.nullValue().contentEquals(field))) {
          row.append(row.isEmpty() ? "\"f" : ",\"f").append(column).append("\":\"");
          JsonStringEncoder.getInstance().quoteAsString(field, row);
          row.append('"');
        }
      }
      if (!skip) {
        to.append('{').append(row).append("}\n");
      }
      skip = false;
    }
  }

  /** Reads the field that starts with a character, and gives the one that ends it. */
  private static int readField(Reader from, int first, Storage.Csv csv, StringBuilder field)
      throws IOException {
    field.setLength(0);
    int next = first;
    if (next == csv.quote()) {
      for (next = from.read(); next >= 0; next = from.read()) {
        if (next == csv.quote()) {
          next = from.read();
          if (next != csv.quote()) {
            break;
          }
        }
        field.append((char) next);
      }
    }
    for (; next >= 0 && next != csv.separator() && next != '\n'; next = from.read()) {
      if (next != '\r') {
        field.append((char) next);
      }
    }
    return next;
  }

  /** Whatever stands between the outermost objects is framing. */
  private static void copyObjects(Reader from, Writer to) throws IOException {
    int depth = 0;
    boolean inString = false;
    for (int next = from.read(); next >= 0; next = from.read()) {
      depth += !inString && next == '{' ? 1 : 0;
      if (depth > 0 && (inString || next > ' ')) {
        to.write(next);
      }
      if (inString && next == '\\') {
        to.write(from.read());
      } else if (next == '"') {
        inString = !inString;
      } else if (!inString && next == '}' && --depth == 0) {
        to.write('\n');
      }
    }
  }
}
