package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.CsvFooter;
import dev.teckel.internal.files.read.csv.survey.CsvLayout;
import dev.teckel.internal.files.read.csv.survey.CsvSurvey;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.Records;
import dev.teckel.internal.files.read.csv.survey.RowCursor;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.value.Amounts;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.internal.files.read.value.Missing;
import dev.teckel.internal.files.read.value.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Refuses a last row that holds the sums of the others, and is labelled so or not at all. */
final class TotalsRow {
  private final CsvLayout layout;
  private final Line last;
  private final TotalLabel label;

  /** Without a label: the empty cells at its start that every row above has filled. */
  private final List<Integer> gaps = new ArrayList<>();

  private final List<Sum> sums = new ArrayList<>();

  /** A column's sum in one notation. */
  private static final class Sum {
    final int column;
    final Notation notation;
    final BigDecimal stated;
    BigDecimal total = BigDecimal.ZERO;
    BigDecimal latest = BigDecimal.ZERO;
    long terms;

    Sum(int column, Notation notation, BigDecimal stated) {
      this.column = column;
      this.notation = notation;
      this.stated = stated;
    }

    void add(BigDecimal value) {
      total = total.add(value);
      latest = value;
      terms++;
    }

    /** Zeros, a value that is repeated and the series 1, 2, 3 all end in their sum. */
    boolean mayBeChance() {
      boolean series =
          terms == 2 && latest.multiply(BigDecimal.valueOf(3)).compareTo(stated.add(stated)) == 0;
      return stated.signum() == 0 || terms < 2 || series;
    }

    /**
     * A spreadsheet sums the values that it shows rounded, so a plain total may be a little off.
     */
    boolean holds(boolean plain) {
      BigDecimal rounding = stated.ulp().multiply(BigDecimal.valueOf(Math.sqrt((double) terms)));
      BigDecimal slack = plain ? rounding.min(stated.abs().movePointLeft(1)) : BigDecimal.ZERO;
      BigDecimal error = total.subtract(stated).abs();
      return terms > 0 && error.compareTo(slack.max(stated.abs().movePointLeft(12))) <= 0;
    }
  }

  private TotalsRow(CsvLayout layout, Line last) {
    this.layout = layout;
    this.last = last;
    label = last.cells().stream().map(TotalLabel::of).max(Comparator.naturalOrder()).orElseThrow();
  }

  static void check(SurveyedFile table) {
    CsvLayout layout = table.layout();
    CsvSurvey survey = table.survey();
    Optional<Line> last = survey.lastRow(layout);
    if (table.options().skipFooter().equals(Optional.of(0))
        || survey.rows() < 2
        || last.isEmpty()) {
      return;
    }
    // A mean or a note may follow the total.
    List<Line> top = table.head().lines();
    boolean follows =
        last.get().cells().stream().anyMatch(TotalLabel::namesOtherFigure)
            || (last.get().looks().noneMatch(Look::isTyped)
                && top.get(top.size() - 1).looks().anyMatch(Look::isTyped));
    List<Line> lines = follows ? survey.lastRows(layout) : List.of(last.get());
    for (int i = 0; i < lines.size(); i++) {
      TotalsRow row = new TotalsRow(layout, lines.get(i));
      int left = lines.size() - i;
      if ((left == 1 || row.label == TotalLabel.PLAIN) && row.isTotal(survey.rows() - left)) {
        throw Flaw.data(
            row.last.offset(),
            InputProblems.excerpt(row.last.text()) + " holds the sums of the rows above it",
            "if every file of the input ends so, set `skipFooter: "
                + (CsvFooter.size(layout) + left)
                + "`; to read it as data, set `skipFooter: 0`");
      }
    }
  }

  private boolean isTotal(long rowsAbove) {
    boolean labelled = label != TotalLabel.NONE;
    if (!labelled
        && (last.width() != layout.fields() || last.cells().stream().anyMatch(TotalsRow::names))) {
      return false;
    }
    IntStream.range(0, layout.width())
        .takeWhile(i -> Missing.resembles(last.cell(i)))
        .forEach(gaps::add);
    // In a table of numbers alone, only several sums of several rows are no coincidence.
    boolean numbersAlone = !labelled && gaps.isEmpty();
    if (numbersAlone && (last.filled() < 2 || rowsAbove < 3 || rowsAbove > Line.SAMPLE)) {
      return false;
    }
    for (int i = 0; i < layout.width(); i++) {
      for (Notation notation : List.of(Notation.POINT, Notation.COMMA)) {
        int column = i;
        Amounts.value(last.cell(i), notation)
            .ifPresent(stated -> sums.add(new Sum(column, notation, stated)));
      }
    }
    if (sums.isEmpty() || !addUp(!labelled && !numbersAlone)) {
      return false;
    }
    List<Sum> holding = sums.stream().filter(sum -> sum.holds(label == TotalLabel.PLAIN)).toList();
    boolean all =
        sums.stream().allMatch(sum -> holding.stream().anyMatch(held -> held.column == sum.column));
    return holding.stream()
        .anyMatch(
            sum ->
                label == TotalLabel.PLAIN
                    ? sum.stated.signum() != 0
                    : !sum.mayBeChance() && (all || (labelled && sum.terms > 2)));
  }

  /** Whether a cell tells a row from others, which a mark such as {@code *} does not. */
  private static boolean names(String cell) {
    Look look = Look.of(cell);
    return look == Look.DATE
        || look == Look.CODE
        || (look == Look.WORD && !Missing.resembles(cell));
  }

  /** Adds up the rows above, but for subtotals. False once the empty cells turn out to be usual. */
  private boolean addUp(boolean needsGap) {
    try (RowCursor above = new RowCursor(layout, layout.dataStart(), last.offset())) {
      while (above.nextGood()) {
        Records row = above.record();
        if (above.isEmpty() || (label != TotalLabel.NONE && isSubtotal(row))) {
          continue;
        }
        gaps.removeIf(column -> Missing.resembles(row.value(column)));
        if (needsGap && gaps.isEmpty()) {
          return false;
        }
        for (Sum sum : sums) {
          Amounts.value(row.value(sum.column), sum.notation).ifPresent(sum::add);
        }
      }
    }
    return true;
  }

  private boolean isSubtotal(Records row) {
    return IntStream.range(0, layout.width())
        .filter(i -> TotalLabel.of(last.cell(i)) != TotalLabel.NONE || last.cell(i).isEmpty())
        .anyMatch(i -> TotalLabel.of(row.value(i)) != TotalLabel.NONE);
  }
}
