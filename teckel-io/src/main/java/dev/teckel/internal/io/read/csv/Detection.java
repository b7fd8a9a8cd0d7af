package dev.teckel.internal.io.read.csv;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.io.read.ColumnUnion;
import dev.teckel.internal.io.read.CsvOptions;
import dev.teckel.internal.io.read.Problems;
import dev.teckel.internal.io.read.Reading;
import dev.teckel.internal.io.read.text.Flaw;
import dev.teckel.internal.io.read.text.TextFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the one way in which a file is read. A way is taken only once every row has been seen to
 * fit it.
 */
final class Detection {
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

  /**
   * The first row of a file under one dialect.
   *
   * @param width its own, which a declared schema may contradict
   */
  private record Head(Layout layout, long offset, int width, boolean malformed) {
    boolean splits() {
      return width > 1 && !malformed;
    }
  }

  private Detection(TextFile file) {
    this.file = file;
    options = file.reading().options().csv();
    List<String> usual = file.source().extension().equals("tsv") ? TAB_FIRST : SEPARATORS;
    separators = options.separator().map(List::of).orElse(usual);
    top = file.start();
  }

  /** The file as it is to be read; nothing if it has no line but blank ones. */
  static Optional<SurveyedFile> of(TextFile file) {
    Detection detection = new Detection(file);
    detection.skipTop();
    return detection
        .head(Dialect.of(detection.separators.get(0), detection.options), detection.top)
        .map(detection::choose);
  }

  private void skipTop() {
    try (Records lines = new Records(file, Dialect.of("", options), top)) {
      if (options.skipRows().isPresent()) {
        for (int i = 0; i < options.skipRows().get() && lines.nextLine(); i++) {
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

  private SurveyedFile choose(Head first) {
    Head splitting = null;
    for (String separator : separators) {
      Head head =
          separator.equals(separators.get(0))
              ? first
              : head(Dialect.of(separator, options), top).orElse(first);
      Head usable = head.malformed() ? withBackslash(head).orElse(head) : head;
      if (usable.splits() || (separators.size() == 1 && !usable.malformed())) {
        Optional<SurveyedFile> fitting = fit(usable);
        if (fitting.isPresent()) {
          return announce(fitting.get(), top);
        }
        splitting = splitting == null ? usable : splitting;
      }
    }
    Optional<Head> suspect = Optional.empty();
    List<Head> belowBlank = new ArrayList<>();
    for (Titles.Header header : headersBelowTitles()) {
      // The top of a table with a bad row is no title, although it is a single field to another
      // separator.
      if (sawTable && !header.followsBlank()) {
        continue;
      }
      Head head = head(header.dialect(), header.offset()).orElseThrow();
      Optional<SurveyedFile> fitting = fit(head);
      if (fitting.isEmpty()) {
        // A title that ends at a blank line is one although a row below it is bad.
        if (splitting == null && header.followsBlank() && options.header()) {
          belowBlank.add(head);
        }
        suspect = suspect.or(() -> Optional.of(head));
      } else if (options.header() && fitting.get().survey().rows() > 0) {
        return announce(fitting.get(), head.offset());
      } else if (fitting.get().survey().rows() > 0) {
        suspect = Optional.of(head);
      }
    }
    for (Head head : belowBlank) {
      SurveyedFile table = tolerate(head);
      if (table.survey().rows() >= table.survey().badRows()) {
        return announce(table, head.offset());
      }
    }
    return announce(splitting == null ? unsplit(first, suspect) : tolerate(splitting), top);
  }

  /** Those that skip the fewest lines come first. */
  private List<Titles.Header> headersBelowTitles() {
    if (options.skipRows().isPresent()) {
      return List.of();
    }
    return separators.stream()
        .flatMap(separator -> Titles.headers(file, Dialect.of(separator, options), top).stream())
        .sorted(Comparator.comparingLong(Titles.Header::offset))
        .toList();
  }

  /** A file whose first row no separator splits. */
  private SurveyedFile unsplit(Head first, Optional<Head> suspect) {
    Head head = first.malformed() ? withBackslash(first).orElse(first) : first;
    if (head.malformed() && options.header()) {
      throw Flaw.data(
          head.offset(),
          "the quotes of the header do not match",
          "close the quote, or set `sep`, `quote` or `skipRows`");
    }
    if (head.layout().width() > 1 || separators.size() == 1) {
      return tolerate(head);
    }
    Optional<SurveyedFile> fitting = fit(head);
    if (fitting.isPresent()) {
      return fitting.get();
    }
    SurveyedFile column =
        tolerate(
            head(new Dialect("", head.layout().dialect().escape(), options), top).orElse(head));
    if (suspect.isPresent() && column.fits()) {
      long line = file.lineAt(suspect.get().offset());
      file.reading()
          .warn(
              "reads `"
                  + file.source().display()
                  + "` as one column, as its first line holds no separator, although line "
                  + line
                  + " does",
              "if the lines above it are a title, set `skipRows: " + (line - 1) + "`");
    }
    return column;
  }

  private Optional<SurveyedFile> fit(Head head) {
    SurveyedFile surveyed = survey(head, false);
    sawTable |= head.splits() && surveyed.survey().rows() > 0;
    return Optional.of(surveyed).filter(SurveyedFile::fits);
  }

  private SurveyedFile tolerate(Head head) {
    return survey(head, true);
  }

  /** Surveys the rows as RFC 4180 has them, and with backslashes only if that leaves bad rows. */
  private SurveyedFile survey(Head head, boolean tolerant) {
    CsvSurvey survey = CsvSurvey.of(file, head.layout(), tolerant);
    Optional<Head> other = survey.suggestsBackslash() ? withBackslash(head) : Optional.empty();
    if (other.isPresent()) {
      CsvSurvey second = CsvSurvey.of(file, other.get().layout(), tolerant);
      if (second.badRows() < survey.badRows()) {
        return new SurveyedFile(file, other.get().layout(), second);
      }
    }
    return new SurveyedFile(file, head.layout(), survey);
  }

  private Optional<Head> withBackslash(Head head) {
    return head.layout()
        .dialect()
        .withBackslash()
        .flatMap(
            dialect -> head(dialect, options.header() ? head.offset() : head.layout().dataStart()))
        .filter(other -> !other.malformed());
  }

  private Optional<Head> head(Dialect dialect, long from) {
    try (Records record = new Records(file, dialect, from)) {
      boolean found = record.next();
      while (found && (record.kind() == RecordKind.BLANK || record.kind() == RecordKind.COMMENT)) {
        found = record.next();
      }
      if (!found) {
        return Optional.empty();
      }
      if (record.width() > Limits.COLUMNS) {
        throw Problems.tooManyColumns(file.reading().origin());
      }
      return Optional.of(
          new Head(
              layout(dialect, from, record),
              record.offset(),
              record.width(),
              record.kind().isMalformed()));
    }
  }

  private Layout layout(Dialect dialect, long from, Records first) {
    List<String> written = new ArrayList<>();
    for (int i = 0; i < first.width(); i++) {
      written.add(options.header() ? first.value(i).strip() : "");
    }
    if (!options.header()) {
      return new Layout(
          dialect,
          from,
          declaredNames().orElseGet(() -> ColumnUnion.distinct(written)),
          from == file.start() ? 0 : Records.IRREGULAR,
          false);
    }
    // DuckDB 2.0 miscounts the lines of a header that holds a line break.
    boolean plain =
        first.offset() == file.start() && (first.traits() & Records.QUOTED_LINE_BREAK) == 0;
    boolean spaced =
        first.width() > 1
            && IntStream.range(1, first.width()).allMatch(i -> first.value(i).startsWith(" "));
    return new Layout(
        dialect,
        first.nextOffset(),
        ColumnUnion.distinct(written),
        first.traits() | (plain ? 0 : Records.IRREGULAR),
        spaced);
  }

  /** The names of the columns of a file without a header, if a schema gives them. */
  private Optional<List<String>> declaredNames() {
    Reading reading = file.reading();
    return reading
        .options()
        .schema()
        .map(
            schema ->
                schema.names().stream()
                    .filter(name -> !reading.folderColumns().contains(name))
                    .toList())
        .filter(names -> !names.isEmpty());
  }

  private SurveyedFile announce(SurveyedFile chosen, long headerOffset) {
    Dialect dialect = chosen.layout().dialect();
    String separator = dialect.separator();
    boolean usual =
        separator.isEmpty()
            || separator.equals(",")
            || (separators.equals(TAB_FIRST) && separator.equals("\t"));
    if (options.separator().isEmpty() && !usual) {
      file.found(
          separator.equals("\t") ? "tabs between fields" : "`" + separator + "` between fields",
          "sep: \"" + separator.replace("\t", "\\t") + "\"");
    }
    if (options.skipRows().isEmpty() && headerOffset > file.start()) {
      long lines = file.lineAt(headerOffset) - 1;
      file.found(
          headerOffset == top
              ? "a `sep=` line"
              : Problems.count(lines, "line") + " above the header",
          "skipRows: " + lines);
    }
    if (options.escape().isEmpty() && dialect.escape() != CsvOptions.NONE) {
      file.found("backslashes before quotes", "escape: \"\\\\\"");
    }
    return chosen;
  }
}
