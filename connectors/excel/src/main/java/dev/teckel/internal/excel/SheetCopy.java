package dev.teckel.internal.excel;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.csv.Transcript;
import dev.teckel.internal.files.read.option.CellRange;
import dev.teckel.internal.files.read.text.ByteSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import javax.xml.stream.XMLStreamException;

/**
 * Copies consecutive rows of a sheet as if it had a given layout, and notes the one that they show.
 */
final class SheetCopy {
  /** What must be known of a sheet before its first row is copied. */
  record Layout(int left, int right, List<CellRange> tallCells, boolean uncalculated) {}

  private static final byte[] NOT_AVAILABLE = CellText.bare(Transcript.NOT_AVAILABLE);

  private final OpeningInput reading;
  private final Layout layout;
  private final CellRange block;
  private final MergedCells merged;
  private final List<byte[]> nulls = new ArrayList<>();
  private final List<CellRange> tallCells = new ArrayList<>();
  private int left = CellRange.COLUMNS;
  private int right;
  private int firstRow;
  private int lastRow;
  private long bytes;
  private boolean faults;
  private boolean notAvailable;
  private boolean zeroResults;
  private boolean otherResults;

  SheetCopy(OpeningInput reading, InputFile file, Layout layout) {
    this.reading = reading;
    this.layout = layout;
    CellRange range = reading.options().sheet().range();
    block = new CellRange(range.top(), Math.max(1, range.left()), range.bottom(), range.right());
    merged = new MergedCells(reading, file, layout.tallCells());
    reading
        .options()
        .sheet()
        .nullValue()
        .ifPresent(word -> nulls.addAll(List.of(CellText.text(word), CellText.bare(word))));
  }

  /**
   * Copies up to so many rows, without the blank lines above the first.
   *
   * @param bound is told the bytes so far, since one long text may stand in every cell
   */
  void copy(SheetCursor row, int mostRows, ByteSink sink, LongConsumer bound)
      throws IOException, XMLStreamException {
    for (int rows = 0; rows < mostRows && row.next(); ) {
      reading.checkCancelled();
      merged.fill(row, block);
      int first =
          row.row() < block.top() || row.row() > block.bottom()
              ? 0
              : row.firstShown(block.left(), block.right());
      if (first > 0) {
        left = Math.min(left, first);
        for (int column = Math.min(row.last(), block.right()); column > right; column--) {
          right = row.shows(column) ? column : right;
        }
        moveTo(row.row(), sink);
        write(row, sink);
        bound.accept(bytes);
        rows++;
      }
    }
    tallCells.addAll(row.tallCells());
    zeroResults |= row.hasZeroResults();
    otherResults |= row.hasOtherResults();
  }

  /** Has the rows above the first written too, as blank lines. */
  SheetCopy fromTheTop() {
    firstRow = 1;
    return this;
  }

  private void moveTo(int row, ByteSink sink) {
    for (int line = lastRow + 1; firstRow > 0 && line < row; line++) {
      sink.write('\n');
    }
    firstRow = firstRow == 0 ? row : firstRow;
    lastRow = row;
  }

  private void write(SheetCursor row, ByteSink sink) {
    boolean hasNulls = false;
    boolean hasValues = false;
    for (int column = layout.left(); column <= layout.right(); column++) {
      byte[] field = row.cell(column);
      if (field.length > 0 && !isNull(field)) {
        faults |= field[0] == '#';
        hasValues = true;
        sink.write(field, 0, field.length);
      } else {
        hasNulls |= field.length > 0;
      }
      sink.write(column < layout.right() ? ',' : '\n');
      bytes += field.length + 1;
    }
    // It would pass for an empty row.
    if (hasNulls && !hasValues) {
      faults = true;
      sink.rollBack();
      sink.write(Transcript.NOT_AVAILABLE + ",".repeat(layout.right() - layout.left()) + "\n");
    }
    sink.commit();
  }

  private boolean isNull(byte[] field) {
    for (int i = 0; i < nulls.size(); i++) {
      if (Arrays.equals(field, nulls.get(i))) {
        return true;
      }
    }
    boolean absent = field[0] == '#' && Arrays.equals(field, NOT_AVAILABLE);
    notAvailable |= absent;
    return absent;
  }

  /** Takes in the copy of the rows that follow, and its text. False if they do not follow. */
  boolean append(SheetCopy next, byte[] text, ByteSink sink) {
    if (next.firstRow > 0) {
      if (next.firstRow <= lastRow) {
        return false;
      }
      moveTo(next.firstRow, sink);
      lastRow = next.lastRow;
    }
    sink.write(text, 0, text.length);
    sink.commit();
    left = Math.min(left, next.left);
    right = Math.max(right, next.right);
    tallCells.addAll(next.tallCells);
    bytes += next.bytes;
    faults |= next.faults;
    notAvailable |= next.notAvailable;
    zeroResults |= next.zeroResults;
    otherResults |= next.otherResults;
    return true;
  }

  /** The layout that the rows have shown. */
  Layout shown(WorkbookFile book) {
    int first = reading.options().sheet().range().left() > 0 ? block.left() : left;
    // XlsxWriter stores 0 for every formula, and leaves the rest to whoever opens the file.
    return new Layout(
        first,
        Math.max(right, leastRight(first)),
        tallCells,
        book.awaitsCalculation() && zeroResults && !otherResults);
  }

  /** Without a header, the options tell how many columns there are, even if the last are empty. */
  private int leastRight(int first) {
    if (reading.options().csv().header()) {
      return 0;
    }
    long declared =
        reading.options().schema().stream()
            .flatMap(schema -> schema.names().stream())
            .filter(name -> !reading.folderColumns().contains(name))
            .count();
    return block.right() < CellRange.COLUMNS
        ? block.right()
        : (int) Math.min(CellRange.COLUMNS, first + declared - 1);
  }

  long bytes() {
    return bytes;
  }

  /** As {@link Transcript#hasFaults}. */
  boolean hasFaults() {
    return faults;
  }

  boolean hasNotAvailable() {
    return notAvailable;
  }
}
