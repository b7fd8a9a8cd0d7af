package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.files.read.Findings.Finding;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.option.TextOptions;
import dev.teckel.internal.files.read.text.Cell;
import dev.teckel.internal.files.read.value.DateParser;
import dev.teckel.internal.files.read.value.DecimalMarks;
import dev.teckel.internal.files.read.value.Facts;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.internal.files.read.value.Notation;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.internal.files.read.value.Verdict;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Settles how each column of a CSV input is read, from what the surveys of all its files found. */
final class ColumnTypes {
  private final OpeningInput reading;
  private final TextOptions options;
  private final CsvColumns columns;
  private final DecimalMarks marks;
  private final List<ValueReader> readers = new ArrayList<>();

  private final List<Family> families = new ArrayList<>();

  /** What the files with one separator show. */
  private static final class Family {
    final long[] facts;
    final DecimalMarks marks;

    Family(long[] facts, DecimalMarks marks) {
      this.facts = facts;
      this.marks = marks;
    }
  }

  private ColumnTypes(OpeningInput reading, CsvColumns columns) {
    this.reading = reading;
    this.columns = columns;
    options = reading.options().text();
    marks =
        DecimalMarks.of(
            reading.options().csv().notation(), columns.facts(), columns.hasSemicolons());
    columns
        .factsBySeparator()
        .forEach(
            (separator, facts) ->
                families.add(
                    new Family(
                        facts, DecimalMarks.of(marks.given(), facts, separator.equals(";")))));
  }

  /** A reader for each column. What was detected is reported, and what is in doubt refused. */
  static List<ValueReader> settle(OpeningInput reading, CsvColumns columns) {
    ColumnTypes types = new ColumnTypes(reading, columns);
    for (int i = 0; i < columns.names().size(); i++) {
      int column = i;
      types.readers.add(types.reader(column).orElseThrow(() -> types.openMark(column)));
    }
    types.options.dateFormat().ifPresent(pattern -> types.requireUse("dateFormat", pattern));
    types.options.timestampFormat().ifPresent(given -> types.requireUse("timestampFormat", given));
    types.reportFindings();
    return types.readers;
  }

  /** What one program's files show of their spelling settles nothing for another's. */
  private Optional<ValueReader> reader(int column) {
    Optional<ValueReader> whole = reader(column, columns.facts()[column], marks);
    for (Family family : families.size() > 1 ? families : List.<Family>of()) {
      long facts = family.facts[column];
      Optional<ValueReader> own = reader(column, facts, family.marks);
      if (whole.isEmpty() || !Facts.has(facts, Facts.VALUE)) {
        continue;
      }
      boolean alike =
          own.filter(reader -> reader.type() != SimpleType.STRING)
              .filter(
                  reader ->
                      (reader.notation() == Notation.COMMA)
                          == (whole.get().notation() == Notation.COMMA))
              .isPresent();
      if (!alike && whole.get().type().isNumeric() && DecimalMarks.hasOpen(facts)) {
        return Optional.empty();
      }
      if (!alike && whole.get().pattern().isPresent()) {
        return Optional.of(ValueReader.of(SimpleType.STRING));
      }
    }
    return whole;
  }

  private Optional<ValueReader> reader(int column, long facts, DecimalMarks marks) {
    if (reading.options().schema().isEmpty()) {
      return Verdict.of(facts, marks, options.dateFormat(), options.timestampFormat());
    }
    DataType type = reading.options().schema().get().fields().get(column).type();
    // Files that were not opened may give an open mark another meaning.
    boolean unsure = reading.isPartial() && marks.dependsOnOthers(facts);
    return type.isNumeric()
        ? marks
            .notation(facts)
            .filter(notation -> !unsure)
            .map(notation -> ValueReader.of(type, notation))
        : Optional.of(ValueReader.of(type, options.patternFor(type)));
  }

  private TeckelException openMark(int column) {
    Cell cell = columns.first(column, DecimalMarks::isOpen).orElseThrow(Outlines.Insufficient::new);
    return TeckelException.failed(
        InputProblems.badLine(
                reading.origin(),
                ErrorCode.DATA,
                cell.file(),
                cell.line().get(),
                "nothing tells whether "
                    + InputProblems.excerpt(cell.value())
                    + " in the column `"
                    + columns.names().get(column)
                    + "` has a fraction or thousands")
            .withHelp(
                "set `decimalSeparator: \",\"` if a comma comes before fractions, or `decimalSeparator: \".\"` if a point does"));
  }

  /** A pattern that reads no column is wrong, unless the column that it is for has no values. */
  private void requireUse(String option, DateParser pattern) {
    if (readers.stream().anyMatch(reader -> reader.pattern().equals(Optional.of(pattern)))) {
      return;
    }
    Diagnostic error =
        InputProblems.error(
            reading.origin(),
            ErrorCode.DATA,
            "has no column that its `" + option + "`, `" + pattern + "`, fits");
    if (reading.options().schema().isPresent() || !reading.options().infersCsv()) {
      throw TeckelException.failed(
          error.withHelp(
              "declare the column's type in `schema`, "
                  + (reading.options().schema().isEmpty() ? "set `inferSchema: true`, " : "")
                  + "or remove the option"));
    }
    boolean someEmpty = readers.isEmpty();
    for (int i = 0; i < readers.size(); i++) {
      someEmpty |= !Facts.has(columns.facts()[i], Facts.VALUE);
      Optional<Cell> misfit = misfit(i, pattern);
      if (misfit.isPresent()) {
        throw TeckelException.failed(
            error
                .withNote("`" + columns.names().get(i) + "` holds " + misfit.get().describe())
                .withHelp("correct the pattern, or remove it"));
      }
    }
    if (!someEmpty) {
      throw TeckelException.failed(error.withHelp("correct the pattern, or remove it"));
    }
  }

  /** The first value that a pattern does not fit, in a column of dates that stayed text. */
  private Optional<Cell> misfit(int column, DateParser pattern) {
    ValueReader given = ValueReader.of(SimpleType.TIMESTAMP, Optional.of(pattern));
    boolean dates =
        readers.get(column).type() == SimpleType.STRING
            && Facts.has(columns.facts()[column], Facts.VALUE)
            && columns
                .first(column, value -> Look.of(value) != Look.MISSING)
                .filter(
                    cell -> Look.of(cell.value()) == Look.DATE || given.plain(cell.value()) != null)
                .isPresent();
    return dates
        ? columns.first(
            column, value -> Look.of(value) != Look.MISSING && given.plain(value) == null)
        : Optional.empty();
  }

  private void reportFindings() {
    Map<Finding, List<String>> found = new LinkedHashMap<>();
    boolean commas = false;
    for (int i = 0; i < readers.size(); i++) {
      ValueReader reader = readers.get(i);
      long facts = columns.facts()[i];
      List<Finding> findings = new ArrayList<>();
      reader
          .pattern()
          .filter(pattern -> options.patternFor(reader.type()).isEmpty())
          .ifPresent(
              pattern ->
                  findings.add(
                      reader.anyTime()
                          ? new Finding("dates as " + pattern + " with a time", "")
                          : new Finding("dates as " + pattern, "dateFormat: \"" + pattern + "\"")));
      if (reader.type() != SimpleType.STRING && Facts.has(facts, Facts.MISSING)) {
        findings.add(new Finding("markers such as `NA` read as NULL", ""));
      }
      for (Finding finding : findings) {
        found.computeIfAbsent(finding, key -> new ArrayList<>()).add(columns.names().get(i));
      }
      commas |= reader.notation() == Notation.COMMA;
    }
    found.forEach(
        (finding, names) ->
            reading
                .findings()
                .add(
                    new Finding(
                        finding.what() + " in " + InputProblems.list(names), finding.option())));
    if (commas && marks.given().isEmpty()) {
      reading.findings().add(new Finding("decimal commas", "decimalSeparator: \",\""));
    }
  }
}
