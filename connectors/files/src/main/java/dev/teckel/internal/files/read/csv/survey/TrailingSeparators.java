package dev.teckel.internal.files.read.csv.survey;

import java.util.List;
import java.util.Optional;

/** Separators at the end of the header, of every row or of both, which set no column apart. */
final class TrailingSeparators {
  private TrailingSeparators() {}

  /**
   * The number of columns, if the header or the first row has empty fields beyond them. A header
   * that also leaves out a name between two others is taken to mean its empty ones.
   */
  static Optional<Integer> columns(List<String> names, Line row) {
    int columns = names.size();
    while (columns > 0 && names.get(columns - 1).isEmpty()) {
      columns--;
    }
    if (columns == 0 || names.subList(1, columns).contains("")) {
      columns = names.size();
    }
    boolean surplus = row.width() >= columns && Math.max(row.width(), names.size()) > columns;
    return surplus && row.cells().stream().skip(columns).allMatch(String::isEmpty)
        ? Optional.of(columns)
        : Optional.empty();
  }
}
