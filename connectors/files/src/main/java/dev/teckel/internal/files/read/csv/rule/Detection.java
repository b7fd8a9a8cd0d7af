package dev.teckel.internal.files.read.csv.rule;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.csv.survey.CsvDialect;
import dev.teckel.internal.files.read.csv.survey.Head;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.Records;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.option.CsvOptions;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.text.TextFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Finds the one way in which a file is read: its separator, and where its header is. A way is taken
 * only once every row has been seen to fit it.
 */
public final class Detection {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final List<String> TAB_FIRST = List.of("\t", ",", ";", "|");
  private static final String SEPARATOR_LINE = "sep=";

  private final TextFile file;
  private final CsvOptions options;
  private List<String> separators;

  /** The offset after the lines that are skipped in any case. */
  private long top;

  /** Whether some way that failed had a header and a row that fit it. */
  private boolean sawTable;

  private Detection(TextFile file) {
    this.file = file;
    options = file.reading().options().csv();
    List<String> usual = file.source().extension().equals("tsv") ? TAB_FIRST : SEPARATORS;
    separators = options.separator().map(List::of).orElse(usual);
    top = file.start();
  }

  /** The file as it is to be read; nothing if it has no line but blank ones. */
  public static Optional<SurveyedFile> of(TextFile file) {
    Detection detection = new Detection(file);
    detection.skipTop();
    Optional<SurveyedFile> table =
        detection.head(detection.separators.get(0)).map(detection::choose);
    table.ifPresent(
        chosen -> {
          LayoutFindings.report(chosen, detection.top);
          CsvQuoting.check(chosen);
          HeaderRows.check(chosen);
          SecondTable.check(chosen, detection.top);
          TotalsRow.check(chosen);
        });
    return table;
  }

  private void skipTop() {
    try (Records lines = new Records(file, CsvDialect.of("", options), top)) {
      if (options.skipRows().isPresent()) {
        for (int i = 0;
            i < options.skipRows().get() && (options.cells() ? lines.next() : lines.nextLine());
            i++) {
          top = lines.nextOffset();
        }
      } else if (lines.next() && lines.length() <= "\"sep=;\"".length()) {
        String line = lines.value(0);
        if (line.length() == SEPARATOR_LINE.length() + 1
            && line.toLowerCase(Locale.ROOT).startsWith(SEPARATOR_LINE)) {
          separators = List.of(options.separator().orElse(line.substring(SEPARATOR_LINE.length())));
          top = lines.nextOffset();
        }
      }
    }
  }

  /** The top of the file under a separator, below any title that is as wide as the table. */
  private Optional<Head> head(String separator) {
    return Head.at(file, CsvDialect.of(separator, options), top)
        .map(
            head ->
                head.isMalformed()
                    ? head.dialect().withBackslash().flatMap(head::under).orElse(head)
                    : head)
        .map(head -> belowPadding(head).orElse(head));
  }

  private Optional<Head> belowPadding(Head head) {
    if (!options.header() || options.skipRows().isPresent() || !Titles.mayBePadded(head.first())) {
      return Optional.empty();
    }
    List<Line> lines = Line.read(file, head.dialect(), top, Line.SAMPLE);
    Optional<Line> header = Titles.belowPaddedLines(lines);
    header.ifPresent(line -> refuseRemark(lines, line));
    return header.flatMap(line -> Head.at(file, head.dialect(), line.offset()));
  }

  private void refuseRemark(List<Line> lines, Line header) {
    if (Titles.mayHaveRemark(lines, header)) {
      throw Flaw.data(
          header.offset(),
          InputProblems.excerpt(header.text())
              + " may be the header below titles, or a row with a remark",
          "if it is the header, set `skipRows: "
              + (file.lineAt(header.offset()) - 1)
              + "`; if the first line is, set `skipRows: 0`");
    }
  }

  private SurveyedFile choose(Head first) {
    List<Head> splitting = new ArrayList<>();
    List<SurveyedFile> fitting = new ArrayList<>();
    for (String separator : separators) {
      Head head =
          separator.equals(separators.get(0)) || !first.first().text().contains(separator)
              ? first
              : head(separator).orElse(first);
      if (head.dialect().separator().equals(separator)
          && (head.splits() || (separators.size() == 1 && !head.isMalformed()))) {
        splitting.add(head);
        fit(head).ifPresent(fitting::add);
      }
    }
    if (!fitting.isEmpty()) {
      return Separators.theOne(fitting);
    }
    return belowTitles(!splitting.isEmpty())
        .orElseGet(
            () -> splitting.isEmpty() ? unsplit(first) : SurveyedFile.of(splitting.get(0), true));
  }

  private Optional<SurveyedFile> belowTitles(boolean topSplits) {
    List<Titles.Header> headers =
        options.skipRows().isPresent()
            ? List.of()
            : separators.stream()
                .map(separator -> CsvDialect.of(separator, options))
                .flatMap(
                    dialect ->
                        Titles.belowNarrowerLines(
                            Line.read(file, dialect, top, Line.SAMPLE), dialect)
                            .stream())
                .sorted(Comparator.comparingLong(Titles.Header::offset))
                .toList();
    List<Titles.Header> tried = new ArrayList<>();
    for (Titles.Header header : headers) {
      // The top of a table with a bad row is no title, although it is a single field to another
      // separator.
      if (header.sure() || !sawTable) {
        Optional<SurveyedFile> table =
            fit(headAt(header))
                .filter(found -> found.survey().rows() > 0 || (header.sure() && !topSplits));
        if (table.isPresent() && options.header()) {
          if (table.get().survey().rows() == 0) {
            List<Line> lines = Line.read(file, header.dialect(), top, Line.SAMPLE);
            lines.stream()
                .filter(line -> line.offset() == header.offset())
                .forEach(line -> refuseRemark(lines, line));
          }
          return table;
        }
        tried.add(header);
      }
    }
    for (Titles.Header header : topSplits ? List.<Titles.Header>of() : tried) {
      SurveyedFile table = SurveyedFile.of(headAt(header), true);
      long rows = table.survey().rows();
      if (rows > 0 && rows >= table.survey().badRows()) {
        if (header.sure() && options.header()) {
          return Optional.of(table);
        }
        throw titleOrColumn(header);
      }
    }
    return Optional.empty();
  }

  private Head headAt(Titles.Header header) {
    return Head.at(file, header.dialect(), header.offset()).orElseThrow();
  }

  private Flaw titleOrColumn(Titles.Header header) {
    return Flaw.data(
        header.offset(),
        "it has several fields, but the first line has one",
        "if the lines above it are a title, set `skipRows: "
            + (file.lineAt(header.offset()) - 1)
            + "`; if the file has one column, set `skipRows: 0`");
  }

  /** A file whose first row no separator splits. */
  private SurveyedFile unsplit(Head head) {
    if (head.isMalformed() && options.header()) {
      throw Flaw.data(
          head.first().offset(),
          "the quotes of the header do not match",
          "close the quote, or set `sep`, `quote` or `skipRows`");
    }
    if (head.layouts().get(0).width() > 1 || separators.size() == 1) {
      return SurveyedFile.of(head, true);
    }
    return fit(head).orElseGet(() -> SurveyedFile.of(head("").orElse(head), true));
  }

  private Optional<SurveyedFile> fit(Head head) {
    SurveyedFile surveyed = SurveyedFile.of(head, false);
    sawTable |= head.splits() && surveyed.survey().rows() > 0;
    return Optional.of(surveyed).filter(SurveyedFile::fits);
  }
}
