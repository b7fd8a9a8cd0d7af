package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.value.Amounts;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.internal.files.read.value.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Refuses a last row that holds the sums of the others, and is labelled so or not at all. */
final class TotalsRow {
  private static final Set<String> LABELS =
      Set.of(
          "total totals subtotal grandtotal sum sums all overall summe summen gesamt gesamtsumme gesamtergebnis gesamtbetrag endsumme insgesamt ergebnis totaal eindtotaal totale totali totaux totales totais somme somma suma soma summa totalt yhteensä razem celkem spolu összesen toplam итого всего разом 合计 总计 合計 総計 總計 합계 총계 σ ∑"
              .split(" ", -1));

  private static final Set<Look> NAMING = Set.of(Look.WORD, Look.DATE, Look.CODE);
  private static final int MOST_LABEL_WORDS = 5;

  private final CsvLayout layout;
  private final Line last;
  private final boolean labelled;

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
     * A spreadsheet sums the values that it shows rounded, so a labelled sum may be a little off.
     */
    boolean holds(boolean labelled) {
      BigDecimal slack =
          labelled && stated.scale() > 0
              ? stated.ulp().multiply(BigDecimal.valueOf(Math.sqrt((double) terms)))
              : BigDecimal.ZERO;
      BigDecimal error = total.subtract(stated).abs();
      return terms > 0 && error.compareTo(slack.max(stated.abs().movePointLeft(12))) <= 0;
    }
  }

  private TotalsRow(CsvLayout layout, Line last) {
    this.layout = layout;
    this.last = last;
    labelled = last.cells().stream().anyMatch(TotalsRow::isLabel);
  }

  static void check(SurveyedFile table) {
    CsvLayout layout = table.layout();
    if (table.options().skipFooter().equals(Optional.of(0)) || table.survey().rows() < 2) {
      return;
    }
    Optional<Line> last = table.survey().lastRow(layout);
    if (last.isPresent() && new TotalsRow(layout, last.get()).isTotal(table.survey().rows() - 1)) {
      throw Flaw.data(
          last.get().offset(),
          "the last row, "
              + InputProblems.excerpt(last.get().text())
              + ", holds the sums of the others",
          "to leave it out, set `skipFooter: "
              + (CsvFooter.size(layout) + 1)
              + "`; to read it as data, set `skipFooter: 0`");
    }
  }

  private static boolean isLabel(String cell) {
    List<String> words = new ArrayList<>();
    int start = 0;
    String text = cell.toLowerCase(Locale.ROOT) + " ";
    for (int at = 0; at < text.length() && words.size() <= MOST_LABEL_WORDS; at++) {
      if (!Character.isLetter(text.charAt(at)) && text.charAt(at) != '∑') {
        if (at > start) {
          words.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return !words.isEmpty()
        && words.size() <= MOST_LABEL_WORDS
        && (LABELS.contains(words.get(0)) || LABELS.contains(words.get(words.size() - 1)));
  }

  private boolean isTotal(long rowsAbove) {
    if (!labelled && (last.width() != layout.fields() || last.looks().anyMatch(NAMING::contains))) {
      return false;
    }
    IntStream.range(0, layout.width()).takeWhile(i -> last.cell(i).isEmpty()).forEach(gaps::add);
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
    List<Sum> holding = sums.stream().filter(sum -> sum.holds(labelled)).toList();
    return labelled
        ? !holding.isEmpty()
        : holding.stream().anyMatch(sum -> !sum.mayBeChance())
            && sums.stream()
                .allMatch(sum -> holding.stream().anyMatch(held -> held.column == sum.column));
  }

  /** Adds up the rows above, but for subtotals. False once the empty cells turn out to be usual. */
  private boolean addUp(boolean needsGap) {
    try (RowCursor above = new RowCursor(layout, layout.dataStart(), last.offset())) {
      while (above.nextGood()) {
        Records row = above.record();
        if (above.isEmpty() || (labelled && isSubtotal(row))) {
          continue;
        }
        gaps.removeIf(column -> row.from(column) == row.to(column));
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
        .anyMatch(i -> (isLabel(last.cell(i)) || last.cell(i).isEmpty()) && isLabel(row.value(i)));
  }
}
