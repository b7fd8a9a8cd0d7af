package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.CsvDialect;
import dev.teckel.internal.files.read.csv.survey.CsvFooter;
import dev.teckel.internal.files.read.csv.survey.CsvLayout;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.option.CsvOptions;
import dev.teckel.internal.files.read.text.TextFile;
import java.util.Set;

/** Tells what was detected of a file's layout, with the options that would pin it. */
final class LayoutFindings {
  private LayoutFindings() {}

  /** {@code top} is the offset after a {@code sep=} line, if there is one. */
  static void report(SurveyedFile table, long top) {
    TextFile file = table.file();
    CsvOptions options = table.options();
    CsvLayout layout = table.layout();
    CsvDialect dialect = layout.dialect();
    boolean usual =
        Set.of("", ",").contains(dialect.separator()) || Separators.isNamedAsTabs(table);
    if (options.separator().isEmpty() && !usual) {
      file.found(Separators.name(table) + " between fields", Separators.option(table));
    }
    long from = table.head().from();
    if (options.skipRows().isEmpty() && from > file.start()) {
      long lines = file.lineAt(from) - 1;
      file.found(
          from == top
              ? "a `sep=` line"
              : InputProblems.count(lines, options.line()) + " above the header",
          "skipRows: " + lines);
    }
    if (options.escape().isEmpty() && dialect.escape() != CsvOptions.NONE) {
      file.found("backslashes before quotes", "escape: \"\\\\\"");
    }
    if (options.quote().isEmpty() && dialect.quote() == CsvOptions.NONE) {
      file.found("quotes that are text", "quote: \"\"");
    }
    if (options.trimLeading().isEmpty() && dialect.trimLeading()) {
      file.found("a space after each separator", "ignoreLeadingWhiteSpace: true");
    }
    if (table.head().headerLines() > options.headerLines()) {
      file.found("dashes below the header", "headerRows: 2");
    }
    // These have no pin: a number of lines would cut rows from a file that lacks them.
    if (options.skipFooter().isEmpty() && layout.hasFooter()) {
      long notes = CsvFooter.size(layout);
      file.found(
          (notes == 0 ? "empty rows" : InputProblems.count(notes, options.line()) + " of notes")
              + " below the table",
          "");
    }
    if (table.survey().repeatedHeaders() > 0) {
      file.found("its header again among the rows", "");
    }
  }
}
