package dev.teckel.internal.files.write;

import dev.teckel.internal.common.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A record of a CSV file that is written to, in the output's own style. A blank line has no fields.
 *
 * @param text as it stands in the file, without its end
 * @param end the line break after it, which the last may lack
 */
record ExistingRecord(String text, List<String> fields, String end) {
  /** The next one, whose text and end are both empty only at the end of the file. */
  static ExistingRecord read(BufferedReader file, CsvWriteOptions style, String where)
      throws IOException {
    StringBuilder text = new StringBuilder();
    List<String> fields = new ArrayList<>();
    StringBuilder field = new StringBuilder();
    int fieldStart = 0;
    // A separator counts only where all of it stands outside quotes.
    int unquotedFrom = 0;
    int c = file.read();
    for (; c >= 0 && c != '\n' && c != '\r'; c = file.read()) {
      text.append((char) c);
      if (c == style.quote() && text.length() == fieldStart + 1) {
        if (!readQuoted(file, style, text, field)) {
          throw new ExistingText.Mismatch("a quote in " + where + " is never closed", null);
        }
        unquotedFrom = field.length();
        continue;
      }
      field.append((char) c);
      int separatorAt = field.length() - style.separator().length();
      if (separatorAt >= unquotedFrom && field.indexOf(style.separator(), separatorAt) >= 0) {
        fields.add(field.substring(0, separatorAt));
        field.setLength(0);
        fieldStart = text.length();
        unquotedFrom = 0;
      }
    }
    if (!text.isEmpty()) {
      fields.add(field.toString());
    }
    String end = c < 0 ? "" : c == '\n' ? "\n" : skip(file, '\n') ? "\r\n" : "\r";
    return new ExistingRecord(text.toString(), fields, end);
  }

  /** Tells whether the quote is closed. */
  private static boolean readQuoted(
      BufferedReader file, CsvWriteOptions style, StringBuilder text, StringBuilder field)
      throws IOException {
    for (int c = file.read(); c >= 0 && field.length() < Limits.FIELD_BYTES; c = file.read()) {
      text.append((char) c);
      if (c == style.escape() && skip(file, style.quote())) {
        text.append(style.quote());
        field.append(style.quote());
      } else if (c == style.quote()) {
        return true;
      } else {
        if (c == style.escape() && skip(file, style.escape())) {
          text.append(style.escape());
        }
        field.append((char) c);
      }
    }
    return false;
  }

  static boolean skip(BufferedReader file, char expected) throws IOException {
    file.mark(1);
    if (file.read() == expected) {
      return true;
    }
    file.reset();
    return false;
  }
}
