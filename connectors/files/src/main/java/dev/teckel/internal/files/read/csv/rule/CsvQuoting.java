package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.CsvDialect;
import dev.teckel.internal.files.read.csv.survey.CsvLayout;
import dev.teckel.internal.files.read.csv.survey.Head;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.RecordKind;
import dev.teckel.internal.files.read.csv.survey.Records;
import dev.teckel.internal.files.read.csv.survey.RowCursor;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.value.Look;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The doubts about what a file's quotes mean, where {@code quote} does not say. */
final class CsvQuoting {
  private CsvQuoting() {}

  static void check(SurveyedFile table) {
    if (table.options().quote().isEmpty()) {
      refuseSingleQuotes(table.head());
      table.survey().firstMultiLine().ifPresent(from -> refuseSwallowedRows(table.layout(), from));
    }
  }

  /** Every field that is a word stands in single quotes, in all of the first lines. */
  private static void refuseSingleQuotes(Head head) {
    if (head.first().text().indexOf('\'') < 0) {
      return;
    }
    CsvDialect single = head.dialect().withQuote('\'');
    boolean some = false;
    try (Records record = new Records(head.file(), single, head.from())) {
      for (int lines = 0; lines < Line.SAMPLE && record.next(); lines++) {
        for (int i = 0; i < record.width() && record.kind() == RecordKind.ROW; i++) {
          some |= record.isQuoted(i);
          if (!record.isQuoted(i) && !isBare(record.value(i))) {
            return;
          }
        }
        if (record.kind().isMalformed() && !some) {
          return;
        }
      }
    }
    if (some) {
      throw Flaw.data(
          head.first().offset(),
          "the fields stand in single quotes, as in " + InputProblems.excerpt(head.first().text()),
          "set `quote: \"'\"`; if those quotes are part of the text, set `quote: '\"'`");
    }
  }

  /** What a writer leaves unquoted. */
  private static boolean isBare(String value) {
    return Look.of(value) != Look.WORD || value.matches("(?i)true|false");
  }

  /**
   * Each field that spans lines may be two stray quotes around whole rows. One that cannot be shows
   * that the file does have line breaks in its fields.
   */
  private static void refuseSwallowedRows(CsvLayout layout, long from) {
    if (layout.fields() == 1
        || (layout.head().first().text().startsWith("\"") && layout.dialect().options().header())) {
      return;
    }
    try (RowCursor rows = new RowCursor(layout, from, Long.MAX_VALUE)) {
      while (rows.nextGood()) {
        Records record = rows.record();
        if ((record.traits() & Records.QUOTED_LINE_BREAK) != 0 && !isWholeRows(record, layout)) {
          return;
        }
      }
    }
    throw Flaw.data(
        from,
        "a quoted field runs on over lines that are each a whole row",
        "if quotes are text here, set `quote: \"\"`; if it is one field, set `quote: '\"'`");
  }

  private static boolean isWholeRows(Records record, CsvLayout layout) {
    Pattern separator = Pattern.compile(Pattern.quote(layout.dialect().separator()));
    List<String[]> lines = record.text().lines().map(line -> separator.split(line, -1)).toList();
    String[] first = lines.get(0);
    return lines.stream()
        .allMatch(
            cells ->
                cells.length == layout.fields()
                    && IntStream.range(0, cells.length).allMatch(i -> alike(first[i], cells[i])));
  }

  private static boolean alike(String above, String below) {
    return !Look.of(above).isTyped() || Look.of(below.replace("\"", "")) != Look.WORD;
  }
}
