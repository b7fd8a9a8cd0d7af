package dev.teckel.internal.files.write;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.text.Unpacking;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Copies a CSV file with further columns of NULLs. Every old field keeps its text. */
public final class WiderCsv {
  private final CsvWriteOptions style;
  private final int width;
  private final Writer copy;
  private final String nulls;
  private String addition;

  private WiderCsv(CsvWriteOptions style, int width, List<String> added, Writer copy) {
    this.style = style;
    this.width = width;
    this.copy = copy;
    addition = added.isEmpty() ? "" : style.separator() + style.line(added);
    nulls = (style.separator() + style.nullValue()).repeat(added.size());
  }

  /** Adds those of the columns that its header lacks. */
  public static void copy(Path file, List<String> columns, WriteOptions options, Path result)
      throws IOException {
    ExistingText old = ExistingText.of(file, options);
    Codec codec = options.codecOf(file);
    List<String> header = old.columns().stream().map(String::strip).toList();
    List<String> added =
        columns.stream().filter(name -> Names.matches(name, header).isEmpty()).toList();
    try (BufferedReader text =
            new BufferedReader(
                new InputStreamReader(
                    Unpacking.open(file, codec.forReading(), 0), old.encoding()));
        Writer copy =
            new OutputStreamWriter(
                codec.compress(Files.newOutputStream(result)), old.encoding().newEncoder())) {
      new WiderCsv(options.csv(), header.size(), added, copy).copy(text);
    }
  }

  private void copy(BufferedReader text) throws IOException {
    if (FirstRecord.skip(text, '\uFEFF')) {
      copy.write('\uFEFF');
    }
    StringBuilder record = new StringBuilder();
    int fields = 1;
    int fieldStart = 0;
    // A separator counts only where all of it stands outside quotes.
    int unquotedFrom = 0;
    for (int c = text.read(); c >= 0; c = text.read()) {
      if (c == '\n' || c == '\r') {
        end(record, fields);
        copy.write(c);
        fields = 1;
        fieldStart = 0;
        unquotedFrom = 0;
        continue;
      }
      record.append((char) c);
      int separatorAt = record.length() - style.separator().length();
      if (c == style.quote() && record.length() == fieldStart + 1) {
        readQuoted(text, record);
        unquotedFrom = record.length();
      } else if (separatorAt >= unquotedFrom
          && record.indexOf(style.separator(), separatorAt) >= 0) {
        fields++;
        fieldStart = record.length();
        unquotedFrom = fieldStart;
      }
    }
    end(record, fields);
  }

  private void readQuoted(BufferedReader text, StringBuilder record) throws IOException {
    for (int c = text.read(); c >= 0; c = text.read()) {
      record.append((char) c);
      if (c == style.escape() && FirstRecord.skip(text, style.quote())) {
        record.append(style.quote());
      } else if (c == style.quote()) {
        return;
      } else if (c == style.escape() && FirstRecord.skip(text, style.escape())) {
        record.append(style.escape());
      }
    }
    throw new ExistingText.Mismatch("a quote in it is never closed", null);
  }

  private void end(StringBuilder record, int fields) throws IOException {
    if (record.isEmpty()) {
      return;
    }
    if (fields != width) {
      throw new ExistingText.Mismatch(
          "a row of it has " + fields + " fields, and its header has " + width, null);
    }
    copy.append(record.append(addition));
    record.setLength(0);
    addition = nulls;
  }
}
