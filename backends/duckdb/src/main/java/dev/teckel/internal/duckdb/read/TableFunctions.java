package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Quoted;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** The calls of DuckDB's readers, with every guess turned off. */
final class TableFunctions {
  /** DuckDB's own limits, which are raised only for files that need it. */
  private static final int USUAL_CSV_ROW = 2_000_000;

  private static final int USUAL_JSON_ROW = 16 << 20;

  /** From this size on, larger buffers are quicker, and cost about what stays of small ones. */
  private static final long LARGE_CSV = 1 << 28;

  private static final long LARGE_CSV_BUFFER = 16_000_000;

  private TableFunctions() {}

  /** The call that reads a group, with the columns in their stored order. */
  static String of(FileGroup group) {
    List<Path> paths = group.files().stream().map(DataFile::path).toList();
    int longestRow = group.files().stream().mapToInt(DataFile::longestRow).max().orElse(0);
    if (group.storage() instanceof Storage.Csv csv) {
      return "read_csv(" + files(paths) + csvOptions(csv, group, longestRow) + columns(group) + ")";
    }
    if (group.storage() instanceof Storage.Json json) {
      return "read_json(" + files(paths) + jsonOptions(json, longestRow) + columns(group) + ")";
    }
    return parquet(paths);
  }

  /** Writers leave NaN out of a column's bounds, from which DuckDB 2.0 would rule it out. */
  static String parquet(List<Path> paths) {
    return "read_parquet(" + files(paths) + ", hive_partitioning = false, can_have_nan = true)";
  }

  /** A list of paths, none of which DuckDB takes for a glob. */
  static String files(List<Path> paths) {
    StringJoiner list = new StringJoiner(", ", "[", "]");
    for (Path path : paths) {
      requireExact(path);
      list.add(
          SqlQuoting.string(
              path.toString().replace("[", "[[]").replace("*", "[*]").replace("?", "[?]")));
    }
    return list.toString();
  }

  /**
   * DuckDB 2.0 cuts a glob at backslashes too, so it would read {@code [a]\..\b} as another file.
   */
  private static void requireExact(Path path) {
    String text = path.toString();
    if (File.separatorChar != '\\'
        && text.indexOf('\\') >= 0
        && text.chars().anyMatch(c -> "[*?".indexOf(c) >= 0)) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.PATH,
                  "DuckDB cannot read `"
                      + text
                      + "`, whose path holds both a backslash and one of `[`, `*` and `?`")
              .withHelp("rename the file"));
    }
  }

  /** The alias list that names a scan's columns by position. */
  static String alias(int columns, boolean ordinality) {
    StringJoiner names = new StringJoiner(", ", " AS scan(", ordinality ? ", position)" : ")");
    for (int i = 0; i < columns; i++) {
      names.add(column(i));
    }
    return (ordinality ? " WITH ORDINALITY" : "") + names;
  }

  static String column(int position) {
    return "f" + position;
  }

  private static String csvOptions(Storage.Csv csv, FileGroup group, int longestRow) {
    String quote = SqlQuoting.string(String.valueOf(csv.quote()));
    StringBuilder options =
        new StringBuilder(common(csv.compression()))
            .append(", allow_quoted_nulls = false, header = ")
            .append(csv.header())
            .append(", delim = ")
            .append(SqlQuoting.string(String.valueOf(csv.separator())))
            .append(", quote = ")
            .append(quote)
            .append(", escape = ")
            .append(quote)
            .append(", new_line = ")
            .append(csv.lineEnd().equals("\n") ? "'\\n'" : "'\\r\\n'");
    options.append(new CsvSpellings(group).readerOptions());
    if (!csv.nullValue().isEmpty()) {
      options.append(", nullstr = [").append(SqlQuoting.string(csv.nullValue())).append(", '']");
    }
    long lineBytes = Math.max(USUAL_CSV_ROW, 2L * longestRow);
    options
        .append(", max_line_size = ")
        .append(lineBytes)
        .append(", buffer_size = ")
        .append(bufferSize(group, lineBytes));
    if (misleadsThreads(group)) {
      options.append(", parallel = false");
    }
    return options.toString();
  }

  /**
   * Each thread of DuckDB 2.0 guesses where its first row starts. After a wrong guess it fails, or
   * drops rows in silence (files/engine-readers).
   */
  static boolean misleadsThreads(FileGroup group) {
    return group.has(Quoted.LINE_BREAK) || group.has(Quoted.FALSE_EDGE);
  }

  /**
   * DuckDB's own buffers are 32 MB each and cannot spill, which a small {@code --memory} does not
   * survive. But a thread of DuckDB 2.0 that comes to the end of its buffer after the others have
   * finished the next one loads that again, and it then stays until memory is short. That leaves a
   * tenth of a file in small buffers, and seldom befalls larger ones.
   */
  private static String bufferSize(FileGroup group, long lineBytes) {
    boolean large =
        NumberedScans.isReadOnAllThreads(group)
            && group.files().stream().anyMatch(file -> file.path().toFile().length() > LARGE_CSV);
    return large
        ? "if(parse_formatted_bytes(current_setting('memory_limit')) > 1e9, %s, %s)"
            .formatted(Math.max(LARGE_CSV_BUFFER, 2 * lineBytes), 2 * lineBytes)
        : Long.toString(2 * lineBytes);
  }

  private static String jsonOptions(Storage.Json json, int longestRow) {
    boolean raised = longestRow > USUAL_JSON_ROW / 2;
    String framing =
        switch (json.framing()) {
          // DuckDB 2.0.0 misreads a last line that crosses the edge of a block, and the survey
          // knows only the usual edges (agreement/duckdb-functions).
          case LINES -> raised ? "unstructured" : "newline_delimited";
          case ARRAY -> "array";
          case SEQUENCE -> "unstructured";
        };
    return common(json.compression())
        + ", records = true, format = '"
        + framing
        + "'"
        + (raised ? ", maximum_object_size = " + 2L * longestRow : "");
  }

  private static String common(Compression compression) {
    return ", auto_detect = false, hive_partitioning = false, compression = '"
        + (compression == Compression.NONE ? "uncompressed" : compression)
        + "'";
  }

  private static String columns(FileGroup group) {
    StringJoiner columns = new StringJoiner(", ", ", columns = {", "}");
    CsvSpellings spellings = new CsvSpellings(group);
    for (int i = 0; i < group.columns().size(); i++) {
      StoredColumn column = group.columns().get(i);
      String name = group.storage() instanceof Storage.Json ? column.name() : column(i);
      columns.add(
          SqlQuoting.string(name)
              + ": "
              + SqlQuoting.string(
                  PhysicalTypes.of(DuckDbConversions.asText(spellings.readAs(column)))));
    }
    return columns.toString();
  }
}
