package dev.teckel.internal.io.read.csv;

import java.util.List;

/**
 * Where a file's rows are, and what its columns are called.
 *
 * @param dataStart the offset of the first row
 * @param topTraits the {@link Records#traits} of what lies before that
 * @param spaced whether a space follows each separator of the header
 */
record Layout(Dialect dialect, long dataStart, List<String> names, int topTraits, boolean spaced) {
  int width() {
    return names.size();
  }

  /**
   * Whether a record is a row, good or bad, and not a line to pass over. In a file of one column,
   * spaces are a value.
   */
  boolean isRow(Records record) {
    return record.kind() != RecordKind.COMMENT
        && (record.kind() != RecordKind.BLANK || (width() == 1 && record.length() > 0));
  }

  boolean fits(Records row) {
    return row.width() == width() && !row.kind().isMalformed();
  }
}
