package dev.teckel.internal.files.write;

import dev.teckel.internal.common.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The first record of a CSV file, after any blank lines. It has no fields if the file has none. */
record FirstRecord(List<String> fields, Optional<String> lineEnd) {
  static FirstRecord read(BufferedReader text, CsvWriteOptions style) throws IOException {
    List<String> fields = new ArrayList<>();
    StringBuilder field = new StringBuilder();
    boolean started = false;
    // A separator counts only where all of it stands outside quotes.
    int unquotedFrom = 0;
    Optional<String> lineEnd = Optional.empty();
    for (int c = text.read(); c >= 0; c = text.read()) {
      if (c == '\n' || c == '\r') {
        lineEnd = Optional.of(c == '\n' ? "\n" : skip(text, '\n') ? "\r\n" : "\r");
        if (started) {
          break;
        }
        continue;
      }
      started = true;
      if (c == style.quote() && field.isEmpty()) {
        readQuoted(text, style, field);
        unquotedFrom = field.length();
        continue;
      }
      field.append((char) c);
      int separatorAt = field.length() - style.separator().length();
      if (separatorAt >= unquotedFrom && field.indexOf(style.separator(), separatorAt) >= 0) {
        fields.add(field.substring(0, separatorAt));
        field.setLength(0);
        unquotedFrom = 0;
      }
    }
    if (started) {
      fields.add(field.toString());
    }
    return new FirstRecord(fields, lineEnd);
  }

  private static void readQuoted(BufferedReader text, CsvWriteOptions style, StringBuilder field)
      throws IOException {
    for (int c = text.read(); c >= 0 && field.length() < Limits.FIELD_BYTES; c = text.read()) {
      if (c == style.escape() && skip(text, style.quote())) {
        field.append(style.quote());
      } else if (c == style.quote()) {
        return;
      } else {
        if (c == style.escape()) {
          skip(text, style.escape());
        }
        field.append((char) c);
      }
    }
    throw new ExistingText.Mismatch("a quote in its first record is never closed", null);
  }

  static boolean skip(BufferedReader text, char expected) throws IOException {
    text.mark(1);
    if (text.read() == expected) {
      return true;
    }
    text.reset();
    return false;
  }
}
