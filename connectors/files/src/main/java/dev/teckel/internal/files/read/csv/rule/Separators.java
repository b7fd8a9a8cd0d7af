package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.Records;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.text.Flaw;
import java.util.List;

/** Chooses among the separators that every row of a file fits, or refuses to. */
final class Separators {
  private Separators() {}

  static SurveyedFile theOne(List<SurveyedFile> fitting) {
    SurveyedFile first = fitting.get(0);
    // A separator that cuts through quoted fields leaves their quotes astray.
    List<SurveyedFile> tidy =
        fitting.stream().filter(table -> !table.survey().has(Records.STRAY_QUOTE)).toList();
    List<SurveyedFile> open = tidy.isEmpty() ? fitting : tidy;
    if (isNamedAsTabs(first) || open.size() == 1) {
      return isNamedAsTabs(first) ? first : open.get(0);
    }
    Line line = first.head().first();
    throw Flaw.data(
        line.offset(),
        InputProblems.excerpt(line.text())
            + " and every other row can be split at "
            + name(open.get(0))
            + " as well as at "
            + name(open.get(1)),
        "set `" + option(open.get(0)) + "` or `" + option(open.get(1)) + "`");
  }

  /** Whether tabs separate the fields, as the file's name says. */
  static boolean isNamedAsTabs(SurveyedFile table) {
    return separator(table).equals("\t") && table.file().source().extension().equals("tsv");
  }

  static String name(SurveyedFile table) {
    return separator(table).equals("\t") ? "tabs" : "`" + separator(table) + "`";
  }

  static String option(SurveyedFile table) {
    return "sep: \"" + separator(table).replace("\t", "\\t") + "\"";
  }

  private static String separator(SurveyedFile table) {
    return table.layout().dialect().separator();
  }
}
