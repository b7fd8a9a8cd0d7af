package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.duckdb.sql.SqlQuoting;
import dev.teckel.internal.files.write.CsvWriteOptions;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** SQL for the lines of a CSV file. It quotes as {@link CsvWriteOptions#field} does. */
final class CsvLine {
  private static final int WIDE = 200;

  private final CsvWriteOptions options;
  private final ScalarText scalars;
  private final String quote;

  CsvLine(CsvWriteOptions options, ScalarText scalars) {
    this.options = options;
    this.scalars = scalars;
    this.quote = SqlQuoting.string(Character.toString(options.quote()));
  }

  /** The one column that holds whole lines. Its name is the header. */
  Copy.Column of(List<String> values, StructType fields) {
    String nullField = options.nullField(values.size());
    List<String> line = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String field = field(values.get(i), fields.fields().get(i).type());
      line.add(
          nullField.isEmpty()
              ? field
              : "coalesce(" + field + ", " + SqlQuoting.string(nullField) + ")");
    }
    return new Copy.Column(options.header() ? options.line(fields.names()) : "line,", joined(line));
  }

  /**
   * DuckDB holds a vector for each part of an expression, but within a lambda only while it runs.
   */
  private String joined(List<String> fields) {
    List<String> parts = fields;
    if (fields.size() > WIDE) {
      parts = new ArrayList<>();
      for (int from = 0; from < fields.size(); from += WIDE) {
        parts.add(
            "invoke(lambda unused: "
                + concatenated(fields.subList(from, Math.min(from + WIDE, fields.size())))
                + ", true)");
      }
    }
    return concatenated(parts);
  }

  private String concatenated(List<String> parts) {
    return "concat("
        + String.join(", " + SqlQuoting.string(options.separator()) + ", ", parts)
        + ")";
  }

  private String field(String value, DataType type) {
    String text =
        !TypeTrees.isNested(type)
            ? scalars.text(value, type)
            : new JsonText(scalars, false).value(value, type);
    if (options.quoteAll()) {
      return quoted(text);
    }
    return scalars.isPlain(type) && options.leavesBareText()
        ? text
        : "CASE WHEN " + needsQuotes(text) + " THEN " + quoted(text) + " ELSE " + text + " END";
  }

  private String needsQuotes(String text) {
    String separator = SqlQuoting.string(options.separator());
    StringJoiner tests = new StringJoiner(" OR ");
    tests.add(
        text
            + " IN (''"
            + (options.nullValue().isEmpty() ? "" : ", " + SqlQuoting.string(options.nullValue()))
            + ")");
    // Before the separator `||`, a field that ends in `|` would be cut short.
    tests.add(
        options.separator().length() == 1
            ? "contains(" + text + ", " + separator + ")"
            : "strpos("
                + text
                + " || "
                + separator
                + ", "
                + separator
                + ") <= length("
                + text
                + ")");
    for (String mark : List.of(quote, "chr(10)", "chr(13)")) {
      tests.add("contains(" + text + ", " + mark + ")");
    }
    return tests.toString();
  }

  private String quoted(String text) {
    String escape = Character.toString(options.escape());
    String escaped =
        options.escape() == options.quote()
            ? text
            : "replace("
                + text
                + ", "
                + SqlQuoting.string(escape)
                + ", "
                + SqlQuoting.string(escape + escape)
                + ")";
    return "("
        + quote
        + " || replace("
        + escaped
        + ", "
        + quote
        + ", "
        + SqlQuoting.string(escape + options.quote())
        + ") || "
        + quote
        + ")";
  }
}
