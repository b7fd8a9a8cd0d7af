package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.files.read.option.CsvOptions;
import dev.teckel.internal.files.read.text.TextFile;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One way to read a file, and what that finds. */
public record SurveyedFile(CsvLayout layout, CsvSurvey survey) {
  /**
   * Surveys the rows as RFC 4180 has them. Another way with quotes is tried only if that leaves bad
   * rows.
   *
   * @param tolerant whether to go on after a bad row
   */
  public static SurveyedFile of(Head head, boolean tolerant) {
    SurveyedFile best = underOneDialect(head, tolerant);
    if (best.survey.suggestsBackslash()) {
      best = best.or(head.dialect().withBackslash().flatMap(head::under), tolerant);
    }
    if (!best.fits() && head.mayNeverQuote()) {
      best = best.or(head.under(head.dialect().withQuote(CsvOptions.NONE)), false);
    }
    return best;
  }

  private SurveyedFile or(Optional<Head> other, boolean tolerant) {
    return other.map(head -> orBetter(underOneDialect(head, tolerant))).orElse(this);
  }

  private SurveyedFile orBetter(SurveyedFile other) {
    return !other.survey.gaveUp() && other.survey.badRows() < survey.badRows() ? other : this;
  }

  private static SurveyedFile underOneDialect(Head head, boolean tolerant) {
    List<CsvLayout> layouts = head.layouts();
    SurveyedFile likelier = aboveFooter(layouts.get(0), tolerant);
    return likelier.fits() || layouts.size() == 1
        ? likelier
        : aboveFooter(layouts.get(1), tolerant).orBetter(likelier);
  }

  private static SurveyedFile aboveFooter(CsvLayout layout, boolean tolerant) {
    Optional<Integer> given = layout.dialect().options().skipFooter();
    if (given.isPresent()) {
      return surveyed(
          given.get() == 0 ? layout : layout.endingAt(CsvFooter.start(layout, given.get())),
          tolerant);
    }
    SurveyedFile whole = surveyed(layout, tolerant);
    OptionalLong footer =
        whole.survey.suggestsFooter() && layout.width() > 1
            ? CsvFooter.find(layout)
            : OptionalLong.empty();
    return footer.isPresent() ? surveyed(layout.endingAt(footer.getAsLong()), tolerant) : whole;
  }

  private static SurveyedFile surveyed(CsvLayout layout, boolean tolerant) {
    return new SurveyedFile(layout, CsvSurvey.of(layout, tolerant));
  }

  public Head head() {
    return layout.head();
  }

  public TextFile file() {
    return head().file();
  }

  public CsvOptions options() {
    return layout.dialect().options();
  }

  public boolean fits() {
    return survey.badRows() == 0;
  }
}
