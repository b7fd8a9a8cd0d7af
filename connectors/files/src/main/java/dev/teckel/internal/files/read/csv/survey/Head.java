package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.option.CsvOptions;
import dev.teckel.internal.files.read.text.TextFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The top of a table under one dialect.
 *
 * @param from where it was looked for, which blank lines may follow
 * @param lines the header's, if there is one, and then the first row, if there is one
 */
public record Head(TextFile file, CsvDialect dialect, long from, List<Line> lines) {
  /** Nothing if only blank lines follow. */
  public static Optional<Head> at(TextFile file, CsvDialect dialect, long from) {
    CsvOptions options = dialect.options();
    List<Line> lines =
        Line.read(file, dialect, from, Math.max(1, options.headerLines()) + 1).stream()
            .filter(line -> !line.isBlank())
            .toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    if (lines.get(0).width() > Limits.COLUMNS) {
      throw InputProblems.tooManyColumns(file.reading().origin());
    }
    boolean spaced =
        options.header() ? lines.get(0).isSpaced() : lines.stream().allMatch(Line::isSpaced);
    return spaced && !dialect.trimLeading() && options.trimLeading().isEmpty()
        ? at(file, dialect.withoutLeadingSpaces(), from)
        : Optional.of(new Head(file, dialect, from, lines));
  }

  /** The same top under another dialect, if its first line is then well formed. */
  public Optional<Head> under(CsvDialect other) {
    return at(file, other, from).filter(head -> !head.isMalformed());
  }

  public Line first() {
    return lines.get(0);
  }

  public boolean isMalformed() {
    return first().kind().isMalformed();
  }

  public boolean splits() {
    return first().width() > 1 && !isMalformed();
  }

  /** Whether the file may be one that never quotes, as tab-separated ones often are. */
  boolean mayNeverQuote() {
    return dialect.options().quote().isEmpty()
        && dialect.separator().equals("\t")
        && !(dialect.options().header() && first().text().startsWith("\""));
  }

  /** The ways to read the table, of which the likelier comes first. */
  public List<CsvLayout> layouts() {
    int headerLines = headerLines();
    List<String> written = headerLines > 0 ? headerNames() : declaredNames();
    CsvLayout literal = layout(written, written.size());
    if (headerLines == 0 && file.reading().options().schema().isEmpty()) {
      return List.of(literal);
    }
    Line row = lines.get(Math.min(headerLines, lines.size() - 1));
    return TrailingSeparators.columns(written, row)
        .map(columns -> List.of(layout(written.subList(0, columns), row.width()), literal))
        .orElse(List.of(literal));
  }

  private CsvLayout layout(List<String> written, int fields) {
    int headerLines = Math.min(headerLines(), lines.size());
    boolean plain =
        headerLines == 0
            ? from == file.start()
            : headerLines == 1
                && first().offset() == file.start()
                && first().width() == fields
                && isEasilySkipped(first());
    return new CsvLayout(
        this,
        headerLines == 0 ? from : lines.get(headerLines - 1).nextOffset(),
        Long.MAX_VALUE,
        ColumnUnion.distinct(written),
        fields,
        (headerLines == 0 ? 0 : first().traits()) | (plain ? 0 : Records.IRREGULAR));
  }

  /**
   * DuckDB 2.0 miscounts the lines of a header that holds a line break. It also misses a quote that
   * opens just after a byte order mark, so it may take a later one to open a field without end.
   */
  private boolean isEasilySkipped(Line header) {
    String name = header.cells().get(0);
    return (header.traits() & Records.QUOTED_LINE_BREAK) == 0
        && (file.start() == 0
            || (!name.contains(dialect.separator()) && name.indexOf(dialect.quote()) < 0));
  }

  /** With the dashes that the clients of databases print below the names. */
  public int headerLines() {
    boolean underlined =
        dialect.options().header()
            && dialect.options().headerRows().isEmpty()
            && lines.size() > 1
            && lines.get(1).text().contains("--")
            && lines.get(1).cells().stream().allMatch(cell -> cell.matches(" *-+ *"));
    return underlined ? 2 : dialect.options().headerLines();
  }

  private List<String> headerNames() {
    List<String> names = new ArrayList<>();
    for (String cell : first().cells()) {
      names.add(cell.strip());
    }
    return names;
  }

  /** The names of the columns of a file without a header: the schema's, or else empty ones. */
  private List<String> declaredNames() {
    OpeningInput reading = file.reading();
    return reading
        .options()
        .schema()
        .map(
            schema ->
                schema.names().stream()
                    .filter(name -> !reading.folderColumns().contains(name))
                    .toList())
        .filter(names -> !names.isEmpty())
        .orElse(Collections.nCopies(first().width(), ""));
  }
}
