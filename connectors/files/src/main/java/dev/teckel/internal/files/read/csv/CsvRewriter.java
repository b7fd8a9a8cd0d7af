package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.CsvLayout;
import dev.teckel.internal.files.read.csv.survey.RecordKind;
import dev.teckel.internal.files.read.csv.survey.Records;
import dev.teckel.internal.files.read.csv.survey.RowCursor;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Quoted;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.internal.files.read.text.ByteSink;
import dev.teckel.internal.files.read.text.ChunkedCopy;
import dev.teckel.internal.files.read.text.ChunkedCopy.BadRecord;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Missing;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.type.SimpleType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies a file into {@link Storage.Csv#CANONICAL}, with the columns of the whole input. This is
 * also where bad rows are told.
 */
final class CsvRewriter {
  private static final int ABSENT = -1;

  private final SurveyedFile surveyed;
  private final List<String> names;
  private final List<ValueReader> readers;
  private final Consumer<BadRecord> badRows;
  private final boolean patches;

  /** For each column of the input, its field in this file. */
  private final int[] fields;

  private final boolean declared;
  private final boolean cells;

  private final Set<Quoted> quoted = EnumSet.of(Quoted.NULL);

  private @Nullable Fault fault;

  private record Fault(String reason, String help) {}

  /** A rewriter for a file whose fields fill the input's columns at {@code positions}. */
  private CsvRewriter(
      SurveyedFile surveyed,
      int[] positions,
      List<String> names,
      List<ValueReader> readers,
      boolean patches,
      Consumer<BadRecord> badRows) {
    this.patches = patches;
    this.surveyed = surveyed;
    this.names = names;
    this.readers = readers;
    this.badRows = badRows;
    declared = surveyed.file().reading().options().schema().isPresent();
    cells = surveyed.options().cells();
    fields = new int[names.size()];
    Arrays.fill(fields, ABSENT);
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] != ColumnUnion.UNUSED) {
        fields[positions[i]] = i;
      }
    }
  }

  /** The copy of a file, in one part or several. */
  static List<DataFile> copies(
      SurveyedFile table,
      int[] positions,
      List<String> names,
      List<ValueReader> readers,
      BadRows badRows) {
    List<Long> starts = table.survey().starts();
    // In a file of one column, what a blank line means depends on the rest.
    boolean divides = !table.survey().gaveUp() && table.layout().fields() > 1;
    return ChunkedCopy.of(
        table.file(),
        divides ? starts : starts.subList(0, 1),
        badRows,
        (from, until, bad, stopped) ->
            new CsvRewriter(table, positions, names, readers, badRows.arePatched(), bad)
                .copy(from, until, stopped));
  }

  private DataFile copy(long from, long until, BooleanSupplier stopped) {
    TextFile file = surveyed.file();
    CsvLayout layout = surveyed.layout();
    Path target = file.reading().scratchFile();
    try (RowCursor rows = new RowCursor(layout, from, until);
        ByteSink sink = file.sink(target)) {
      long blanks = 0;
      while (!stopped.getAsBoolean() && rows.next()) {
        if (rows.isRow()) {
          writeNulls(blanks, sink);
          blanks = 0;
          copyRow(rows, sink);
        } else if (rows.record().kind() == RecordKind.BLANK && layout.fields() == 1) {
          blanks++;
        }
      }
      if (surveyed.survey().has(Records.QUOTED_LINE_BREAK)) {
        quoted.add(Quoted.LINE_BREAK);
      }
      return new DataFile(
          target, file.source().display(), sink.rows(), sink.longestRow(), quoted, Map.of());
    }
  }

  private void writeNulls(long rows, ByteSink sink) {
    for (long i = 0; i < rows; i++) {
      sink.write(",".repeat(fields.length - 1) + "\n");
      sink.commit();
    }
  }

  private void copyRow(RowCursor rows, ByteSink sink) {
    Records row = rows.record();
    fault = rows.fits() ? null : misfit(row);
    for (int column = 0; column < fields.length; column++) {
      int field = fields[column];
      if (field != ABSENT && field < row.width() && !row.isNull(field)) {
        copyValue(row, field, column, sink);
      }
      sink.write(column == fields.length - 1 ? '\n' : ',');
    }
    if (fault != null) {
      badRows.accept(new BadRecord(row.offset(), fault.reason(), row.text(), fault.help()));
      if (!patches) {
        sink.rollBack();
      }
    }
    sink.commit();
  }

  private void copyValue(Records row, int field, int column, ByteSink sink) {
    ValueReader reader = readers.get(column);
    if (cells && Transcript.isFault(row, field)) {
      if (fault == null && !row.value(field).equals(Transcript.NOT_AVAILABLE)) {
        fault = withoutValue(row.value(field), names.get(column));
      }
    } else if (reader.type() == SimpleType.STRING) {
      if (row.isVerbatim(field)) {
        writeQuoted(row.bytes(), row.from(field), row.to(field), sink);
      } else {
        byte[] value = row.value(field).getBytes(StandardCharsets.UTF_8);
        writeQuoted(value, 0, value.length, sink);
      }
    } else if (row.from(field) < row.to(field)
        && reader.isPlain(row.bytes(), row.from(field), row.to(field))) {
      sink.write(row.bytes(), row.from(field), row.to(field));
    } else {
      String value = row.value(field);
      String plain =
          cells && !row.isQuoted(field)
              ? Transcript.plain(value, reader.type())
              : reader.plain(value);
      if (plain != null) {
        sink.write(plain.isEmpty() ? "\"\"" : plain);
      } else if (fault == null && !(declared ? value.isBlank() : Missing.is(value))) {
        fault =
            new Fault(
                InputProblems.excerpt(value)
                    + " in the column `"
                    + names.get(column)
                    + "` is not "
                    + reader.expected(),
                reader.remedy(value));
      }
    }
  }

  private static Fault withoutValue(String cell, String column) {
    return cell.equals(Transcript.UNCALCULATED)
        ? new Fault(
            "the column `" + column + "` has a formula whose result was never calculated",
            "open the workbook in a spreadsheet program, recalculate and save it; or set `mode: PERMISSIVE` to read NULL")
        : new Fault(
            "the column `" + column + "` has the error " + InputProblems.excerpt(cell),
            "mend the formula, or set `nullValue: \"" + cell + "\"` to read that error as NULL");
  }

  private void writeQuoted(byte[] bytes, int from, int to, ByteSink sink) {
    sink.write('"');
    int rest = from;
    int before = '"';
    boolean falseEdge = false;
    for (int at = from; at < to; at++) {
      byte current = bytes[at];
      if (current == '"') {
        sink.write(bytes, rest, at + 1);
        rest = at;
        falseEdge |= before == ',';
      } else if (current == ',') {
        falseEdge |= before == '"';
      }
      before = current == ' ' ? before : current;
    }
    if (falseEdge || before == ',') {
      quoted.add(Quoted.FALSE_EDGE);
    }
    sink.write(bytes, rest, to);
    sink.write('"');
  }

  private Fault misfit(Records row) {
    String otherwise = ", or set `mode` to `DROPMALFORMED` or `PERMISSIVE`";
    if (row.kind().isMalformed()) {
      String reason =
          row.kind() == RecordKind.UNCLOSED_QUOTE
              ? "a quote is never closed"
              : "text follows the quote that closes a field";
      return new Fault(reason, "close the quote and double any within it" + otherwise);
    }
    ReadOptions options = surveyed.file().reading().options();
    String model =
        options.csv().header()
            ? "the header"
            : options.schema().isPresent() ? "the schema" : "the first row";
    boolean spaced = row.text().contains(surveyed.layout().dialect().separator() + " \"");
    return new Fault(
        "the row has "
            + InputProblems.count(row.width(), "field")
            + ", but "
            + model
            + " has "
            + surveyed.layout().width()
            + (row.width() == surveyed.layout().width() || row.width() == surveyed.layout().fields()
                ? ", and the other rows end with a separator"
                : ""),
        (spaced
                ? "set `ignoreLeadingWhiteSpace: true` if spaces come before quotes"
                : "mend the row, leave a title or a footer out with `skipRows` or `skipFooter`")
            + otherwise);
  }
}
