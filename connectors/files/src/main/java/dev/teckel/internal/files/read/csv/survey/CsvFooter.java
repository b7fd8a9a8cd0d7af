package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.files.read.value.Look;
import dev.teckel.internal.files.read.value.Missing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Finds where a table ends, above the notes or the empty rows that follow it. */
public final class CsvFooter {
  private static final int MOST_NOTES = 30;

  private final CsvLayout layout;

  /** The last lines of the file. */
  private final List<Line> lines;

  private CsvFooter(CsvLayout layout, List<Line> lines) {
    this.layout = layout;
    this.lines = lines;
  }

  /** Where the table ends, if so many lines that hold anything are below it. */
  static long start(CsvLayout layout, int lines) {
    Deque<Long> ends = new ArrayDeque<>();
    long end = layout.dataStart();
    try (RowCursor rows = new RowCursor(layout)) {
      while (rows.next()) {
        if (!rows.isEmpty() && rows.record().kind() != RecordKind.COMMENT) {
          ends.add(rows.record().nextOffset());
          end = ends.size() > lines ? ends.remove() : end;
        }
      }
    }
    return end;
  }

  /** Where the table ends, if notes or empty rows follow it. */
  static OptionalLong find(CsvLayout layout) {
    long from = start(layout, 2 * MOST_NOTES);
    List<Line> lines = Line.read(layout.head().file(), layout.dialect(), from, Integer.MAX_VALUE);
    return new CsvFooter(layout, lines).end();
  }

  /** The lines of the footer that hold anything, as {@code skipFooter} counts them. */
  public static long size(CsvLayout layout) {
    return !layout.hasFooter()
        ? 0
        : Line.read(layout.head().file(), layout.dialect(), layout.dataEnd(), Integer.MAX_VALUE)
            .stream()
            .filter(line -> !line.isEmpty())
            .count();
  }

  private OptionalLong end() {
    for (int gap = 0; gap < lines.size(); gap++) {
      if (lines.get(gap).isEmpty() && (gap == 0 || !lines.get(gap - 1).isEmpty())) {
        List<Line> rows = lines.subList(0, gap).stream().filter(row -> !row.isEmpty()).toList();
        List<Line> table = rows.stream().filter(row -> !isRowOfNulls(row)).toList();
        List<Line> below = lines.subList(gap, lines.size());
        // Where a blank line follows every row, one before the last row means nothing.
        boolean spaced = !rows.isEmpty() && gap >= 2 * rows.size();
        if (!spaced && (areNotes(below, table) || areEmptyRows(below, table))) {
          return OptionalLong.of(lines.get(gap).offset());
        }
      }
    }
    return OptionalLong.empty();
  }

  private boolean areNotes(List<Line> below, List<Line> table) {
    List<Line> notes = below.stream().filter(line -> !line.isEmpty()).toList();
    boolean padded = !below.get(0).isBlank() || layout.dialect().options().cells();
    return !notes.isEmpty()
        && notes.size() <= MOST_NOTES
        && notes.stream().allMatch(line -> !isRowOfNulls(line) && isNote(line, table, padded));
  }

  private boolean isRowOfNulls(Line line) {
    String nullValue = layout.dialect().options().nullValue();
    return line.width() >= layout.width()
        && line.cells().stream().allMatch(cell -> Missing.is(cell) || cell.equals(nullValue));
  }

  /** Only a line that cannot be a row of the table is a note. */
  private boolean isNote(Line line, List<Line> table, boolean padded) {
    if (line.look(0) != Look.WORD || table.isEmpty()) {
      return line.look(0) == Look.WORD && line.width() == 1;
    }
    boolean belowValues = table.stream().allMatch(row -> row.look(0).isTyped());
    boolean labelled = line.cell(0).endsWith(":") || line.cell(0).contains(": ");
    boolean prose = line.cell(0).contains(" ");
    boolean detail = line.filled() == 2 && !line.cell(1).isEmpty();
    if (line.width() < layout.width()) {
      boolean unlike =
          belowValues || labelled || line.look(1).isTyped() != table.get(0).look(1).isTyped();
      return line.filled() == 1 || (detail && unlike) || (prose && belowValues);
    }
    if (line.width() > layout.fields()) {
      return labelled || (prose && belowValues);
    }
    boolean slight = table.stream().allMatch(row -> row.filled() > line.filled());
    boolean words = line.looks().noneMatch(Look::isTyped);
    return belowValues
        ? labelled || (words && prose) || (padded && slight && (words || detail))
        : words
            && (labelled
                ? slight || hasValues(table)
                : padded && slight && prose && line.filled() == 1);
  }

  private static boolean hasValues(List<Line> table) {
    return table.stream().allMatch(row -> row.looks().anyMatch(Look::isTyped));
  }

  /**
   * The rows that a spreadsheet saves below its data. One alone is a row of NULLs, and so are
   * several in a table that has no column without gaps.
   */
  private boolean areEmptyRows(List<Line> below, List<Line> table) {
    return !table.isEmpty()
        && below.stream().allMatch(Line::isEmpty)
        && below.stream().filter(line -> !line.isBlank()).count() > 1
        && IntStream.range(0, layout.width())
            .anyMatch(i -> table.stream().noneMatch(row -> row.cell(i).isEmpty()));
  }
}
