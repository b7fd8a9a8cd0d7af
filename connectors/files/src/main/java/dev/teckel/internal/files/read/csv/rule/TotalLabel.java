package dev.teckel.internal.files.read.csv.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How plainly a cell calls its row a total. */
enum TotalLabel {
  NONE,
  /** It starts or ends with such a word, as a name may: {@code Total Energies}, {@code Dim Sum}. */
  PERHAPS,
  /** It says nothing else: {@code Grand total:}, {@code Summe}. */
  PLAIN;

  private static final Set<String> WORDS =
      words(
          """
          total totals subtotal grandtotal sum sums all overall summe summen gesamt gesamtsumme
          gesamtergebnis gesamtbetrag endsumme insgesamt ergebnis totaal eindtotaal totale totali
          totaux totales totais somme somma suma soma summa totalt yhteensä razem
          celkem spolu összesen toplam итого всего разом 合计 总计 合計 総計 總計 합계 총계 σ""");

  /** The labels of the rows that follow a total. */
  private static final Set<String> OTHER_FIGURES =
      words(
          """
          average avg mean median count min minimum max maximum stddev balance saldo source note
          mittelwert durchschnitt anzahl moyenne promedio""");

  private static final int LONGEST = 100;

  private static Set<String> words(String text) {
    return Set.of(text.replace('\n', ' ').split(" ", -1));
  }

  static TotalLabel of(String cell) {
    List<String> words = wordsOf(cell);
    if (words.isEmpty()
        || !(WORDS.contains(words.get(0)) || WORDS.contains(words.get(words.size() - 1)))) {
      return NONE;
    }
    words.removeAll(List.of("grand", "general", "général", "geral"));
    return WORDS.containsAll(words) ? PLAIN : PERHAPS;
  }

  /** Whether a cell names a figure other than a sum. */
  static boolean namesOtherFigure(String cell) {
    return wordsOf(cell).stream().anyMatch(OTHER_FIGURES::contains);
  }

  private static List<String> wordsOf(String cell) {
    List<String> words = new ArrayList<>();
    String text = cell.length() > LONGEST ? "" : cell.toLowerCase(Locale.ROOT) + " ";
    for (int at = 0, start = 0; at < text.length(); at++) {
      if (!Character.isLetter(text.charAt(at))) {
        if (at > start) {
          words.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return words;
  }
}
