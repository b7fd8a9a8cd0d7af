package dev.teckel.internal.io.read.csv;

import dev.teckel.internal.io.read.TextOptions;
import dev.teckel.internal.io.read.text.Chunks;
import dev.teckel.internal.io.read.text.TextFile;
import dev.teckel.internal.io.read.value.Facts;
import dev.teckel.internal.io.read.value.ValueCheck;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one pass over some rows of a file found. */
final class CsvSurvey implements Chunks.Survey<CsvSurvey> {
  private final int[] facts;
  private long rows;
  private long badRows;
  private int traits;
  private int longestRow;
  private boolean suggestsBackslash;
  private boolean gaveUp;
  private long end;

  private CsvSurvey(int width) {
    facts = new int[width];
  }

  /**
   * Surveys all rows of a file.
   *
   * @param tolerant whether to go on after a bad row
   */
  static CsvSurvey of(TextFile file, Layout layout, boolean tolerant) {
    @Nullable ValueCheck[] checks = ColumnTypes.checks(file.reading(), layout);
    boolean patches = file.reading().options().text().mode() == TextOptions.Mode.PERMISSIVE;
    CsvSurvey whole =
        Chunks.survey(
            file,
            layout.dataStart(),
            (from, until) -> {
              CsvSurvey survey = new CsvSurvey(layout.width());
              try (Records records = new Records(file, layout.dialect(), from)) {
                while (!survey.gaveUp && records.nextOffset() < until && records.next()) {
                  survey.add(records, layout, checks, patches);
                  survey.gaveUp = survey.badRows > 0 && !tolerant;
                }
                survey.end = records.nextOffset();
              }
              return survey;
            });
    whole.traits |= layout.topTraits();
    return whole;
  }

  private void add(Records record, Layout layout, @Nullable ValueCheck[] checks, boolean patches) {
    traits |= record.traits();
    if (!layout.isRow(record)) {
      traits |= Records.IRREGULAR;
    } else if (layout.fits(record)) {
      rows++;
      longestRow = Math.max(longestRow, record.length());
      traits |= record.kind() == RecordKind.BLANK ? Records.IRREGULAR : 0;
      record.check(checks, facts);
    } else {
      badRows++;
      suggestsBackslash =
          suggestsBackslash || record.kind().isMalformed() || record.text().indexOf('\\') >= 0;
      if (patches) {
        record.check(checks, facts);
      }
    }
  }

  @Override
  public void append(CsvSurvey next) {
    for (int i = 0; i < facts.length; i++) {
      facts[i] |= next.facts[i];
    }
    rows += next.rows;
    badRows += next.badRows;
    traits |= next.traits;
    longestRow = Math.max(longestRow, next.longestRow);
    suggestsBackslash |= next.suggestsBackslash;
    gaveUp = next.gaveUp;
    end = next.end;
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
  int facts(int column) {
    return facts[column];
  }

  /** The rows that fit. */
  long rows() {
    return rows;
  }

  long badRows() {
    return badRows;
  }

  int longestRow() {
    return longestRow;
  }

  /** Whether a bad row might be due to {@code \"} within quotes. */
  boolean suggestsBackslash() {
    return suggestsBackslash;
  }

  boolean hasQuotedNull() {
    return (traits & Records.QUOTED_NULL) != 0;
  }

  boolean hasQuotedLineBreak() {
    return (traits & Records.QUOTED_LINE_BREAK) != 0;
  }

  /** The one line end of a file whose every line an engine can take as it is. */
  Optional<String> plainLineEnd() {
    return switch (badRows > 0
        ? Records.IRREGULAR
        : traits & ~(Records.QUOTED_LINE_BREAK | Records.QUOTED_NULL)) {
      case 0, Records.LF -> Optional.of("\n");
      case Records.CRLF -> Optional.of("\r\n");
      default -> Optional.empty();
    };
  }
}
