package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Look;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A copy of one record, for the rules that look at a few of them.
 *
 * @param width its fields, of which {@code cells} holds no more than a table may have
 */
public record Line(
    long offset,
    long nextOffset,
    RecordKind kind,
    int traits,
    int width,
    String text,
    List<String> cells) {
  /** How many records a rule takes as a sample of a file. */
  public static final int SAMPLE = 100;

  /** Rows may be huge, so a sample also ends after this many bytes. */
  static final int SAMPLE_BYTES = 1 << 20;

  public static Line of(Records record) {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < Math.min(record.width(), Limits.COLUMNS); i++) {
      cells.add(record.value(i));
    }
    return new Line(
        record.offset(),
        record.nextOffset(),
        record.kind(),
        record.traits(),
        record.width(),
        record.text(),
        cells);
  }

  /** The records from an offset, but for comments, up to a number that are not blank. */
  public static List<Line> read(TextFile file, CsvDialect dialect, long from, int most) {
    List<Line> lines = new ArrayList<>();
    try (Records record = new Records(file, dialect, from)) {
      long bytes = 0;
      for (int count = 0; count < most && bytes < SAMPLE_BYTES && record.next(); ) {
        boolean blank = record.kind() == RecordKind.BLANK;
        boolean repeated = blank && !lines.isEmpty() && lines.get(lines.size() - 1).isBlank();
        if (record.kind() != RecordKind.COMMENT && !repeated) {
          lines.add(of(record));
          count += blank ? 0 : 1;
          bytes += count > 1 ? record.length() : 0;
        }
      }
    }
    return lines;
  }

  boolean isBlank() {
    return kind == RecordKind.BLANK;
  }

  /** The cells that hold more than spaces. */
  public int filled() {
    return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
  }

  /** Whether it is blank, or holds separators alone, as a spreadsheet saves an empty row. */
  public boolean isEmpty() {
    return filled() == 0;
  }

  /** A cell without the spaces around it; empty beyond the end of the line. */
  public String cell(int position) {
    return position < cells.size() ? cells.get(position).strip() : "";
  }

  public Look look(int position) {
    return Look.of(cell(position));
  }

  public Stream<Look> looks() {
    return cells.stream().map(Look::of);
  }

  /** Whether its cells could name columns: they differ, and are words or years. */
  public boolean isNames() {
    List<String> names = cells.stream().filter(cell -> !cell.isBlank()).toList();
    return kind == RecordKind.ROW
        && names.stream().distinct().count() == names.size()
        && hasLetters()
        && names.stream()
            .allMatch(name -> !Look.of(name).isTyped() || name.strip().matches("(19|20)\\d\\d"));
  }

  public boolean hasLetters() {
    return text.chars().anyMatch(Character::isLetter);
  }

  /** Whether another line has a number or a date below one of its words. */
  public boolean isAboveValuesOf(Line below) {
    return IntStream.range(0, cells.size())
        .anyMatch(i -> look(i) == Look.WORD && below.look(i).isTyped());
  }

  /** Whether a space follows each of its separators. */
  public boolean isSpaced() {
    return width > 1 && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" "));
  }
}
