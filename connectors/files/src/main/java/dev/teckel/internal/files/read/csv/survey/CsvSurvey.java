package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.files.read.dataset.Quoted;
import dev.teckel.internal.files.read.option.TextOptions;
import dev.teckel.internal.files.read.text.Chunks;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Facts;
import dev.teckel.internal.files.read.value.ValueCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over some rows of a file found. It judges nothing, and notes the places at which
 * the rules must look closer.
 */
public final class CsvSurvey implements Chunks.Survey<CsvSurvey> {
  private static final long NOWHERE = Long.MAX_VALUE;

  /** A footer is looked for only below an empty line that is this close to the end. */
  private static final int LONGEST_FOOTER = 1 << 16;

  /** So many lines to pass over are noted, and one more for each stretch of bytes. */
  private static final int FEW_SKIPPED = 16;

  private static final int BYTES_PER_SKIPPED = 1 << 16;

  /** The bytes from one offset up to before another. */
  public record Range(long from, long to) {}

  private final long[] facts;
  private long rows;
  private long badRows;
  private long emptyRows;
  private long repeatedHeaders;
  private int traits;
  private int topTraits;
  private int longestRow;
  private boolean suggestsBackslash;
  private boolean gaveUp;
  private long end;
  private long firstMultiLine = NOWHERE;
  private long firstEmpty = NOWHERE;
  private long lastEmpty = -1;
  private long lastFilled = -1;

  /** The offsets of the last good rows, in any order. */
  private final long[] recent = new long[4];

  /**
   * The record at {@link #lastFilled}, if it ends the file. Finding it again may mean unpacking.
   */
  private @Nullable Line last;

  /** Where its chunks start, each at a record. */
  private final List<Long> starts = new ArrayList<>();

  private final List<Range> skipped = new ArrayList<>();

  private CsvSurvey(int width, long from) {
    starts.add(from);
    facts = new long[width];
  }

  /**
   * Surveys all rows of a table.
   *
   * @param tolerant whether to go on after a bad row
   */
  static CsvSurvey of(CsvLayout layout, boolean tolerant) {
    TextFile file = layout.head().file();
    @Nullable ValueCheck[] checks = ColumnFacts.checks(layout);
    boolean patches = file.reading().options().text().mode() == TextOptions.Mode.PERMISSIVE;
    CsvSurvey whole =
        Chunks.survey(
            file,
            layout.dataStart(),
            (from, until) -> {
              CsvSurvey survey = new CsvSurvey(layout.width(), from);
              ColumnFacts values = new ColumnFacts(checks, survey.facts);
              try (RowCursor rows = new RowCursor(layout, from, until)) {
                while (!survey.gaveUp && rows.next()) {
                  survey.add(rows, values, patches);
                  survey.gaveUp = survey.badRows > 0 && !tolerant;
                }
                Records record = rows.record();
                survey.end = record.nextOffset();
                if (record.offset() == survey.lastFilled && record.offset() < survey.end) {
                  survey.last = Line.of(record);
                }
              }
              return survey;
            });
    whole.topTraits = layout.topTraits();
    return whole;
  }

  private void add(RowCursor cursor, ColumnFacts values, boolean patches) {
    Records record = cursor.record();
    traits |= record.traits();
    if (cursor.isOrdinary()) {
      lastFilled = record.offset();
    } else if (!addUnusual(cursor, values, patches)) {
      return;
    }
    recent[(int) rows++ & (recent.length - 1)] = record.offset();
    longestRow = Math.max(longestRow, record.length());
    if ((record.traits() & Records.QUOTED_LINE_BREAK) != 0) {
      firstMultiLine = Math.min(firstMultiLine, record.offset());
    }
    record.check(values);
  }

  /** True if the record is a good row after all. */
  private boolean addUnusual(RowCursor cursor, ColumnFacts values, boolean patches) {
    Records record = cursor.record();
    boolean isRow = cursor.isRow();
    if (cursor.isEmpty()) {
      firstEmpty = Math.min(firstEmpty, record.offset());
      lastEmpty = record.offset();
      emptyRows += isRow ? 1 : 0;
    } else if (isRow) {
      lastFilled = record.offset();
    }
    if (!isRow) {
      if (skipped.size() < FEW_SKIPPED + (record.offset() - starts.get(0)) / BYTES_PER_SKIPPED) {
        skipped.add(new Range(record.offset(), record.nextOffset()));
      } else {
        traits |= Records.IRREGULAR;
      }
      repeatedHeaders += cursor.repeatsHeader() ? 1 : 0;
    } else if (cursor.fits()) {
      traits |= record.kind() == RecordKind.BLANK ? Records.IRREGULAR : 0;
      return true;
    } else {
      badRows++;
      suggestsBackslash =
          suggestsBackslash || record.kind().isMalformed() || record.text().indexOf('\\') >= 0;
      if (patches) {
        record.check(values);
      }
    }
    return false;
  }

  @Override
  public void append(CsvSurvey next) {
    for (int i = 0; i < facts.length; i++) {
      facts[i] |= next.facts[i];
    }
    if (next.rows >= recent.length) {
      System.arraycopy(next.recent, 0, recent, 0, recent.length);
    }
    rows += next.rows;
    starts.addAll(next.starts);
    skipped.addAll(next.skipped);
    badRows += next.badRows;
    emptyRows += next.emptyRows;
    repeatedHeaders += next.repeatedHeaders;
    traits |= next.traits;
    longestRow = Math.max(longestRow, next.longestRow);
    suggestsBackslash |= next.suggestsBackslash;
    gaveUp = next.gaveUp;
    end = next.end;
    firstMultiLine = Math.min(firstMultiLine, next.firstMultiLine);
    firstEmpty = Math.min(firstEmpty, next.firstEmpty);
    lastEmpty = Math.max(lastEmpty, next.lastEmpty);
    if (next.lastFilled > lastFilled) {
      lastFilled = next.lastFilled;
      last = next.last;
    }
  }

  @Override
  public long end() {
    return end;
  }

  @Override
  public boolean gaveUp() {
    return gaveUp;
  }

  /** The {@link Facts} of a column. */
  public long facts(int column) {
    return facts[column];
  }

  /** The rows that fit. */
  public long rows() {
    return rows;
  }

  public List<Long> starts() {
    return starts;
  }

  public long badRows() {
    return badRows;
  }

  public long repeatedHeaders() {
    return repeatedHeaders;
  }

  public int longestRow() {
    return longestRow;
  }

  /** Whether a bad row might be due to quotes, such as {@code \"} within them. */
  boolean suggestsBackslash() {
    return suggestsBackslash;
  }

  /** Whether the last lines that it saw come after an empty one. */
  boolean suggestsFooter() {
    return lastEmpty >= 0
        && end - lastEmpty < LONGEST_FOOTER
        && (firstEmpty < lastFilled || emptyRows > 1);
  }

  /** Whether some row comes after an empty line. */
  public boolean hasGap() {
    return firstEmpty < lastFilled;
  }

  /** The last row that holds anything. */
  public Optional<Line> lastRow(CsvLayout layout) {
    return last != null || lastFilled < 0
        ? Optional.ofNullable(last)
        : Line.read(layout.head().file(), layout.dialect(), lastFilled, 1).stream().findFirst();
  }

  /** The last few lines that hold anything. */
  public List<Line> lastRows(CsvLayout layout) {
    long from = Math.max(layout.dataStart(), LongStream.of(recent).min().orElseThrow());
    List<Line> lines =
        Line.read(layout.head().file(), layout.dialect(), from, Line.SAMPLE).stream()
            .filter(line -> !line.isEmpty() && line.offset() < layout.dataEnd())
            .toList();
    return lines.subList(Math.max(0, lines.size() - recent.length), lines.size());
  }

  /** The offset of the first row that spans lines. */
  public OptionalLong firstMultiLine() {
    return firstMultiLine == NOWHERE ? OptionalLong.empty() : OptionalLong.of(firstMultiLine);
  }

  /** Whether some record has one of the {@link Records#traits}. */
  public boolean has(int trait) {
    return ((traits | topTraits) & trait) != 0;
  }

  /** What its quoted fields hold. */
  public Set<Quoted> quoted() {
    return Stream.of(Quoted.values())
        .filter(
            what ->
                has(
                    switch (what) {
                      case LINE_BREAK -> Records.QUOTED_LINE_BREAK;
                      case NULL -> Records.QUOTED_NULL;
                      case FALSE_EDGE -> Records.FALSE_EDGE;
                    }))
        .collect(Collectors.toSet());
  }

  /** The one line end of a file whose every line an engine can take as it is. */
  public Optional<String> plainLineEnd() {
    return skipped.isEmpty() ? lineEnd(traits | topTraits) : Optional.empty();
  }

  /** The same for its rows, without what is above them, below them or {@link #skipped}. */
  public Optional<String> plainLineEndOfRows() {
    return lineEnd(traits);
  }

  /** The lines among the rows that are none, in order. */
  public List<Range> skipped() {
    return skipped;
  }

  private Optional<String> lineEnd(int seen) {
    return switch (badRows > 0
        ? Records.IRREGULAR
        : seen & ~(Records.QUOTED_LINE_BREAK | Records.QUOTED_NULL | Records.FALSE_EDGE)) {
      case 0, Records.LF -> Optional.of("\n");
      case Records.CRLF -> Optional.of("\r\n");
      default -> Optional.empty();
    };
  }
}
