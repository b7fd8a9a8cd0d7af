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
  private WiderCsv() {}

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
      copy(text, options.csv(), header.size(), added, copy);
    }
  }

  private static void copy(
      BufferedReader text, CsvWriteOptions style, int width, List<String> added, Writer copy)
      throws IOException {
    if (ExistingRecord.skip(text, '\uFEFF')) {
      copy.write('\uFEFF');
    }
    String addition = added.isEmpty() ? "" : style.separator() + style.line(added);
    String nulls = (style.separator() + style.nullValue()).repeat(added.size());
    ExistingRecord record;
    do {
      record = ExistingRecord.read(text, style, "it");
      if (!record.text().isEmpty()) {
        if (record.fields().size() != width) {
          throw new ExistingText.Mismatch(
              "a row of it has " + record.fields().size() + " fields, and its header has " + width,
              null);
        }
        copy.append(record.text()).append(addition);
        addition = nulls;
      }
      copy.write(record.end());
    } while (!record.end().isEmpty());
  }
}
