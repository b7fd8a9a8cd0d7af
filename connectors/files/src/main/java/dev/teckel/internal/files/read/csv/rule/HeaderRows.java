package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.CsvLayout;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.RecordKind;
import dev.teckel.internal.files.read.csv.survey.RowCursor;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.option.TextOptions;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.value.Amounts;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.internal.files.read.value.Missing;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.List;

/** Refuses a first row that may be more of the header: units, or the real names below a heading. */
final class HeaderRows {
  private HeaderRows() {}

  static void check(SurveyedFile table) {
    ReadOptions options = table.file().reading().options();
    List<Line> top = table.head().lines();
    // With a schema and such a mode, the document has said what becomes of words among numbers.
    boolean settled =
        options.csv().headerRows().isPresent()
            || (options.schema().isPresent() && options.text().mode() != TextOptions.Mode.FAILFAST);
    if (table.head().headerLines() != 1 || settled || top.size() < 2) {
      return;
    }
    Line row = top.get(1);
    boolean hasErrors = options.csv().cells() && ("," + row.text()).contains(",#");
    if (hasErrors
        || row.kind() != RecordKind.ROW
        || row.isEmpty()
        || row.cells().stream().anyMatch(HeaderRows::isValue)) {
      return;
    }
    if (isBelowHeadings(table.layout(), row) && options.csv().skipRows().isEmpty()) {
      throw Flaw.data(
          row.offset(),
          InputProblems.excerpt(row.text()) + " has more names than the line above it",
          "if it is the header, set `skipRows: "
              + (table.file().lineAt(row.offset()) - 1)
              + "`; if it is data, set `headerRows: 1`");
    }
    if (isAboveTypedColumns(table.layout(), row)) {
      throw Flaw.data(
          row.offset(),
          InputProblems.excerpt(row.text())
              + " has words where the other rows have numbers or dates",
          "if these are units, set `headerRows: 2`; if they are the names, `skipRows: "
              + (table.file().lineAt(row.offset()) - 1)
              + "`; if they are data, `headerRows: 1`");
    }
  }

  /** A ratio has the unit 1. */
  private static boolean isValue(String cell) {
    Look look = Look.of(cell);
    return look != Look.WORD && look != Look.MISSING && !cell.equals("1");
  }

  /** The header names at most half of the columns, and the row names all. */
  private static boolean isBelowHeadings(CsvLayout layout, Line row) {
    return 2 * layout.head().first().filled() <= layout.width()
        && !layout.head().first().cell(0).isEmpty()
        && row.filled() == layout.width()
        && row.isNames();
  }

  /**
   * One word above numbers, beside other text, is a row with a stray word. It takes two such words,
   * a unit, or one that stands alone.
   */
  private static boolean isAboveTypedColumns(CsvLayout layout, Line row) {
    List<Line> below =
        RowCursor.sample(layout).stream().filter(line -> line.offset() > row.offset()).toList();
    List<DataType> declared = layout.declaredTypes();
    long values = 0;
    int words = 0;
    int others = 0;
    for (int column = 0; column < layout.width(); column++) {
      if (row.look(column) == Look.WORD
          && (!Missing.resembles(row.cell(column)) || Amounts.isUnit(row.cell(column)))) {
        long typed =
            !declared.isEmpty() && declared.get(column) == SimpleType.STRING
                ? 0
                : typedValues(below, column);
        values += typed;
        words += typed == 0 ? 0 : Amounts.isUnit(row.cell(column)) ? 2 : 1;
        others += typed > 0 ? 0 : 1;
      }
    }
    return values > 1 && (words > 1 || (others == 0 && !row.cells().contains("1")));
  }

  /** How many values a column has, if all are numbers or dates. */
  private static long typedValues(List<Line> rows, int column) {
    long typed = 0;
    for (Line row : rows) {
      Look look = row.look(column);
      if (!look.isTyped() && look != Look.MISSING) {
        return 0;
      }
      typed += look.isTyped() ? 1 : 0;
    }
    return typed;
  }
}
