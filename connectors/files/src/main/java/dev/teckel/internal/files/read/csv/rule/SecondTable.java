package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.CsvLayout;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.RowCursor;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.option.CellRange;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.value.Look;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Refuses a sheet that holds several tables, with empty rows between them. */
final class SecondTable {
  /** The rows below a gap that are looked at: a few titles, a header, and some of its rows. */
  private static final int BLOCK = 10;

  private static final int FEWEST_NUMBERS = 3;

  private final CsvLayout layout;
  private final List<Line> sample;

  private SecondTable(CsvLayout layout) {
    this.layout = layout;
    sample = RowCursor.sample(layout);
  }

  /**
   * @param top where the lines start that no option has skipped
   */
  static void check(SurveyedFile table, long top) {
    CsvLayout layout = table.layout();
    if (!table.options().cells()
        || layout.width() == 1
        || table.file().reading().options().sheet().range().bottom() < CellRange.ROWS) {
      return;
    }
    refuseSkipped(layout, top, layout.head().first().offset());
    if (table.survey().hasGap()) {
      new SecondTable(layout).search();
    }
    if (layout.hasFooter() && table.options().skipFooter().isEmpty()) {
      refuseSkipped(layout, layout.dataEnd(), Long.MAX_VALUE);
    }
  }

  /** A narrow table may pass for details or notes, which do not have a name above many numbers. */
  private static void refuseSkipped(CsvLayout layout, long from, long until) {
    if (from >= until) {
      return;
    }
    List<Line> lines =
        Line.read(layout.head().file(), layout.dialect(), from, Line.SAMPLE).stream()
            .dropWhile(line -> line.filled() <= 1)
            .takeWhile(line -> line.filled() > 1 && line.offset() < until)
            .toList();
    if (lines.size() > FEWEST_NUMBERS
        && lines.get(0).isNames()
        && lines.stream().noneMatch(line -> line.cell(0).endsWith(":"))
        && lines.stream().skip(1).allMatch(line -> line.look(1) == Look.NUMBER)) {
      throw refusal(lines.get(0));
    }
  }

  private void search() {
    List<Line> block = new ArrayList<>();
    boolean belowRows = false;
    boolean belowGap = false;
    try (RowCursor rows = new RowCursor(layout)) {
      while (rows.next()) {
        if (!rows.isEmpty() && belowGap) {
          block.add(Line.of(rows.record()));
        }
        belowRows |= !rows.isEmpty();
        // An empty row may also stand between a title and its header.
        boolean ends = rows.isEmpty() && block.stream().anyMatch(line -> line.filled() > 1);
        if (ends || block.size() == BLOCK) {
          judge(block);
          block.clear();
          belowGap = false;
        }
        belowGap |= rows.isEmpty() && belowRows;
      }
    }
    judge(block);
  }

  private void judge(List<Line> block) {
    List<Line> lines = block.stream().dropWhile(line -> line.filled() <= 1).toList();
    if (lines.size() < 2 || !lines.get(0).isNames()) {
      return;
    }
    Line names = lines.get(0);
    List<Line> above =
        sample.stream().filter(line -> line.offset() < block.get(0).offset()).toList();
    Line header = layout.head().first();
    // The same header again is skipped, but its title would be taken for a row.
    boolean isSecond =
        header.cells().equals(names.cells())
            ? lines.size() < block.size()
            : IntStream.range(0, layout.width())
                .filter(column -> names.look(column) == Look.WORD)
                .anyMatch(
                    column ->
                        isNameOfColumn(names.cell(column))
                            || differs(above, lines.subList(1, lines.size()), column));
    if (isSecond) {
      throw refusal(names);
    }
  }

  private static Flaw refusal(Line names) {
    return Flaw.data(
        names.offset(),
        InputProblems.excerpt(names.text()) + " seems to be the header of another table",
        "read one table at a time, with a `range` such as `A1:F20`; if all is one table, give a `range` with a last row below it");
  }

  private boolean isNameOfColumn(String cell) {
    return layout.dialect().options().header()
        && layout.names().stream().anyMatch(cell::equalsIgnoreCase);
  }

  /** Whether a word between these rows cannot be a value: one side has none, and neither mixes. */
  private static boolean differs(List<Line> above, List<Line> below, int column) {
    Set<Boolean> before = typedness(above, column);
    Set<Boolean> after = typedness(below, column);
    return before.size() < 2 && after.size() < 2 && (before.contains(true) || after.contains(true));
  }

  private static Set<Boolean> typedness(List<Line> rows, int column) {
    return rows.stream()
        .map(row -> row.look(column))
        .filter(look -> look != Look.MISSING)
        .map(Look::isTyped)
        .collect(Collectors.toSet());
  }
}
