package dev.teckel.internal.files.read.csv;

import java.util.List;

/**
 * Where a file's rows are, and what its columns are called.
 *
 * @param dataStart the offset of the first row
 * @param dataEnd the offset of a footer, or {@link Long#MAX_VALUE}
 * @param fields how many each row has; those beyond the names are empty
 * @param topTraits the {@link Records#traits} of what lies before the rows
 */
record CsvLayout(
    Head head, long dataStart, long dataEnd, List<String> names, int fields, int topTraits) {
  CsvDialect dialect() {
    return head.dialect();
  }

  int width() {
    return names.size();
  }

  boolean hasFooter() {
    return dataEnd != Long.MAX_VALUE;
  }

  CsvLayout endingAt(long offset) {
    return new CsvLayout(head, dataStart, offset, names, fields, topTraits | Records.IRREGULAR);
  }
}
