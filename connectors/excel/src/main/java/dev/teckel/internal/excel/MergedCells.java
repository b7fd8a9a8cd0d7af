package dev.teckel.internal.excel;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.option.CellRange;
import dev.teckel.internal.files.read.option.SheetOptions;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.model.diagnostic.TeckelException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/**
 * Gives the value of a merged cell to the rows that it spans, as far as they hold anything else.
 */
final class MergedCells {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Open(CellRange range, byte[] field) {}

  private final OpeningInput reading;
  private final InputFile file;
  private final Queue<CellRange> coming =
      new PriorityQueue<>(Comparator.comparingInt(CellRange::top));

  /** By their first columns, so that cells which overlap cannot pile up. */
  private final Map<Integer, Open> open = new TreeMap<>();

  MergedCells(OpeningInput reading, InputFile file, List<CellRange> ranges) {
    this.reading = reading;
    this.file = file;
    coming.addAll(ranges);
  }

  /** To be called for each row in turn; {@code block} holds the cells that are read. */
  void fill(SheetCursor row, CellRange block) {
    if (!open.isEmpty()) {
      open.values().removeIf(cell -> cell.range().bottom() < row.row());
      // LibreOffice keeps the values that a merge hides.
      open.keySet().forEach(column -> row.set(column, SheetCursor.NOTHING));
      if (row.row() >= block.top()
          && row.row() <= block.bottom()
          && row.firstShown(block.left(), block.right()) > 0) {
        open.forEach(
            (column, cell) -> {
              if (column >= block.left() && column <= block.right()) {
                row.set(column, repeated(cell));
              }
            });
      }
    }
    while (!coming.isEmpty() && coming.peek().top() <= row.row()) {
      CellRange range = coming.remove();
      open.put(
          range.left(),
          new Open(range, range.top() == row.row() ? row.cell(range.left()) : SheetCursor.NOTHING));
    }
  }

  private byte[] repeated(Open cell) {
    SheetOptions.Merged mode = reading.options().sheet().merged();
    String value = new String(cell.field(), StandardCharsets.UTF_8);
    if (mode == SheetOptions.Merged.DEFAULT
        && !value.startsWith("\"")
        && Look.of(value) == Look.NUMBER) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  reading.origin(),
                  file.display(),
                  "the merged cells "
                      + cell.range()
                      + " hold the number "
                      + InputProblems.excerpt(value)
                      + ", which may count once or for each row")
              .withHelp(
                  "to give it to every row, set `mergedCells: fill`; to give it to the first alone, `mergedCells: first`"));
    }
    return mode == SheetOptions.Merged.FIRST ? SheetCursor.NOTHING : cell.field();
  }
}
