package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.csv.survey.CsvDialect;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.RecordKind;
import dev.teckel.internal.files.read.value.Look;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where a header may lie below titles, or below details such as {@code Account;12345}. */
final class Titles {
  /** A key and its value. */
  private static final int DETAIL_CELLS = 2;

  private static final int SIGNS_OF_HEADER = 3;

  /**
   * A line that may be a header.
   *
   * @param sure whether more than its width shows it: an empty line above, or values below
   */
  record Header(CsvDialect dialect, long offset, boolean sure) {}

  private Titles() {}

  /** The lines that are wider than all above them, where those are titles or details. */
  static List<Header> belowNarrowerLines(List<Line> lines, CsvDialect dialect) {
    List<Header> headers = new ArrayList<>();
    int widest = 0;
    int fullest = 0;
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (fullest > 0 && line.kind() == RecordKind.ROW && line.filled() > fullest) {
        boolean afterGap = lines.get(i - 1).isEmpty();
        boolean aboveValues = line.isNames() && isAboveValues(lines, i);
        // A line such as `12,5` or `Lee, Ann` below a single name is a value.
        boolean belowTitles = widest == 1 && line.hasLetters() && !line.isSpaced();
        if (afterGap
            || belowTitles
            || (fullest <= DETAIL_CELLS && aboveValues && !mayBeHeader(lines, i))) {
          headers.add(new Header(dialect, line.offset(), afterGap || aboveValues));
        }
      }
      widest = Math.max(widest, line.isEmpty() ? 0 : line.width());
      fullest = Math.max(fullest, line.filled());
    }
    return headers;
  }

  /** Whether a first line is slight enough to be a title that a spreadsheet has padded. */
  static boolean mayBePadded(Line first) {
    return first.width() > 1 && first.filled() < first.width() && first.filled() <= DETAIL_CELLS;
  }

  /** The header below lines that are as wide as the table, and nearly empty. */
  static Optional<Line> belowPaddedLines(List<Line> lines) {
    int fullest = 0;
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (i > 0 && line.filled() > fullest && 2 * line.filled() > line.width()) {
        boolean afterGap = lines.get(i - 1).isEmpty();
        boolean sure =
            line.isNames()
                ? afterGap
                    || (!mayBeHeader(lines, i)
                        && (isAboveValues(lines, i)
                            || (fullest <= 1 && lines.get(0).cell(0).contains(" "))))
                : afterGap && fullest <= 1 && line.look(0) == Look.WORD && line.width() > 2;
        if (sure) {
          return Optional.of(line);
        }
      }
      if (!isTitleOrDetail(line)) {
        return Optional.empty();
      }
      fullest = Math.max(fullest, line.filled());
    }
    return Optional.empty();
  }

  /** Whether a header below titles may be a row that a remark has made wider than most others. */
  static boolean mayHaveRemark(List<Line> lines, Line header) {
    int at = lines.indexOf(header);
    List<Line> above = lines.stream().limit(at).filter(line -> !line.isEmpty()).toList();
    List<Line> rows = lines.stream().skip(at + 1).filter(line -> !line.isEmpty()).toList();
    int fullest = above.stream().mapToInt(Line::filled).max().orElse(0);
    Set<Integer> used = above.stream().flatMap(Titles::filledCells).collect(Collectors.toSet());
    long narrow =
        rows.stream()
            .filter(row -> row.filled() <= fullest && filledCells(row).allMatch(used::contains))
            .count();
    if (above.isEmpty() || (!rows.isEmpty() && 2 * narrow <= rows.size())) {
      return false;
    }
    if (!rows.isEmpty() && !startsValues(above, header, rows.get(0))) {
      return !isAboveValues(lines, at) || above.get(0).isNames();
    }
    // Each further cell speaks for a header. So do each value below, a gap, and a lone title.
    long signs =
        header.filled()
            - fullest
            + (rows.isEmpty() ? 0 : wordsAboveValues(header, rows.get(0)).count())
            + (lines.get(at - 1).isEmpty() ? 1 : 0)
            + (above.size() == 1 && fullest == 1 ? 1 : 0);
    return signs < SIGNS_OF_HEADER && above.get(0).isNames();
  }

  /** Whether a word stands above a kind of value that its column has not had before. */
  private static boolean startsValues(List<Line> above, Line header, Line row) {
    return wordsAboveValues(header, row)
        .anyMatch(i -> above.stream().noneMatch(line -> line.look(i) == row.look(i)));
  }

  private static Stream<Integer> wordsAboveValues(Line header, Line row) {
    return filledCells(header).filter(i -> header.look(i) == Look.WORD && row.look(i).isTyped());
  }

  private static Stream<Integer> filledCells(Line line) {
    return IntStream.range(0, line.cells().size()).filter(i -> !line.cell(i).isEmpty()).boxed();
  }

  /** Whether all that is above a line is one that may as well name some of the columns. */
  private static boolean mayBeHeader(List<Line> lines, int below) {
    Line first = lines.get(0);
    boolean names = first.filled() == DETAIL_CELLS && !first.text().matches(".*[ :\\d].*");
    return below == 1 && (names || first.cell(0).isEmpty());
  }

  private static boolean isTitleOrDetail(Line line) {
    return line.filled() <= 1
        || (line.filled() == DETAIL_CELLS && !line.cell(0).isEmpty() && !line.cell(1).isEmpty());
  }

  private static boolean isAboveValues(List<Line> lines, int header) {
    return lines.stream()
        .skip(header + 1)
        .filter(line -> !line.isEmpty())
        .findFirst()
        .filter(lines.get(header)::isAboveValuesOf)
        .isPresent();
  }
}
