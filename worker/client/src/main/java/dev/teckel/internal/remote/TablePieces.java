package dev.teckel.internal.remote;

import dev.teckel.model.type.Rows;
import java.util.ArrayList;
import java.util.List;

/** Cuts a table into pieces that each fit into a request. */
final class TablePieces {
  /** The most that one character takes as JSON. */
  private static final int BYTES_PER_CHARACTER = 6;

  /** A row's punctuation, in characters. */
  private static final int PER_ROW = 4;

  private TablePieces() {}

  /** At least one piece, so that a table without rows arrives too. */
  static List<Rows> of(Rows table, long requestBytes) {
    long room = requestBytes / BYTES_PER_CHARACTER / 2;
    List<Rows> pieces = new ArrayList<>();
    int first = 0;
    long used = 0;
    for (int row = 0; row < table.values().size(); row++) {
      long size =
          PER_ROW
              + table.values().get(row).stream()
                  .mapToLong(value -> String.valueOf(value).length())
                  .sum();
      if (used + size > room && row > first) {
        pieces.add(new Rows(table.schema(), table.values().subList(first, row)));
        first = row;
        used = 0;
      }
      used += size;
    }
    pieces.add(new Rows(table.schema(), table.values().subList(first, table.values().size())));
    return pieces;
  }
}
