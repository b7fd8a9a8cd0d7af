package dev.teckel.internal.files.read.csv.survey;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the records of a table, and tells its rows from the lines among them. */
public final class RowCursor implements AutoCloseable {
  private final CsvLayout layout;
  private final Records record;
  private final long until;
  private final int fields;
  private final int width;
  private final int separatorsLength;
  private final int headerLength;

  /** The header as it is written, which recurs where files were joined end to end. */
  private final byte @Nullable [] header;

  public RowCursor(CsvLayout layout, long from, long until) {
    this.layout = layout;
    this.until = Math.min(until, layout.dataEnd());
    record = new Records(layout.head().file(), layout.dialect(), from);
    fields = layout.fields();
    width = layout.width();
    List<Line> top = layout.head().lines();
    // A header of numbers, or one word among others, may as well be a row.
    boolean recurs =
        top.get(0).hasLetters() && (width > 1 || top.get(top.size() - 1).look(0).isTyped());
    header =
        layout.dialect().options().header() && recurs
            ? top.get(0).text().getBytes(StandardCharsets.UTF_8)
            : null;
    headerLength = header == null ? 0 : header.length;
    separatorsLength = (width - 1) * layout.dialect().separator().length();
  }

  public RowCursor(CsvLayout layout) {
    this(layout, layout.dataStart(), Long.MAX_VALUE);
  }

  /** The first rows that fit. */
  public static List<Line> sample(CsvLayout layout) {
    List<Line> lines = new ArrayList<>();
    try (RowCursor rows =
        new RowCursor(layout, layout.dataStart(), layout.dataStart() + Line.SAMPLE_BYTES)) {
      while (lines.size() < Line.SAMPLE && rows.nextGood()) {
        lines.add(Line.of(rows.record));
      }
    }
    return lines;
  }

  /** The current record. */
  public Records record() {
    return record;
  }

  /** Moves to the next record of any kind. */
  public boolean next() {
    return record.nextOffset() < until && record.next();
  }

  /** Moves to the next row that fits. */
  public boolean nextGood() {
    while (next()) {
      if (isRow() && fits()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the record is a row, good or bad, and not a line to pass over. In a file of one column,
   * spaces are a value.
   */
  public boolean isRow() {
    RecordKind kind = record.kind();
    return kind == RecordKind.BLANK
        ? fields == 1 && record.length() > 0
        : kind != RecordKind.COMMENT && !repeatsHeader();
  }

  /** Whether it is surely a good row that holds something, which most are, told at little cost. */
  boolean isOrdinary() {
    int length = record.length();
    return record.kind() == RecordKind.ROW
        && record.width() == width
        && width == fields
        && length > separatorsLength
        && (length < headerLength || length > headerLength + 3 || !repeatsHeader());
  }

  boolean repeatsHeader() {
    return header != null && record.is(header);
  }

  /** Whether the record is blank, or holds separators alone. */
  public boolean isEmpty() {
    return record.length() == (record.width() - 1) * layout.dialect().separator().length()
        || record.kind() == RecordKind.BLANK;
  }

  public boolean fits() {
    if (record.width() != fields || record.kind().isMalformed()) {
      return false;
    }
    for (int i = width; i < fields; i++) {
      if (record.from(i) < record.to(i)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    record.close();
  }
}
