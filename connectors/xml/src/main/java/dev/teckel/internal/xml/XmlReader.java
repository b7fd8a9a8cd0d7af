package dev.teckel.internal.xml;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.Findings;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.dataset.InferredText;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.dataset.NearlyTyped;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.internal.files.read.text.Cell;
import dev.teckel.internal.files.read.text.Census;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.DateParser;
import dev.teckel.internal.files.read.value.DecimalMarks;
import dev.teckel.internal.files.read.value.Facts;
import dev.teckel.internal.files.read.value.Inference;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Opens the files of an XML input: surveys each, settles the columns over all, and copies them. */
final class XmlReader {
  private static final Pattern DECLARATION =
      Pattern.compile("<\\?xml[^>]*\\sencoding\\s*=\\s*[\"']([\\w.:-]+)[\"']");

  /** One file, and what its rows have shown. */
  private record Survey(TextFile file, XmlShape shape, long rows, OtherElements others) {}

  private final OpeningInput reading;
  private final List<Survey> surveys;
  private final XmlShape whole = new XmlShape();
  private final List<XmlField> columns;

  private XmlReader(OpeningInput reading, List<InputFile> files) {
    this.reading = reading;
    surveys =
        reading
            .workers()
            .map(
                files.size(),
                i ->
                    TextFile.survey(
                        reading, files.get(i), XmlReader::declaredEncoding, XmlReader::survey));
    reading.outlinesBeside(files, i -> surveys.get(i).shape().outline()).forEach(whole::merge);
    surveys.forEach(survey -> whole.merge(survey.shape().outline()));
    long[] facts = whole.allFacts().toArray();
    if (facts.length - 1 > Limits.COLUMNS) {
      throw InputProblems.tooManyColumns(reading.origin());
    }
    columns =
        reading
            .options()
            .schema()
            .map(schema -> XmlField.declared(schema, whole, reading))
            .orElseGet(
                () ->
                    XmlField.inferred(
                        whole, DecimalMarks.of(Optional.empty(), facts, false), reading));
  }

  static InputContents read(OpeningInput reading, List<InputFile> files, BadRows badRows) {
    XmlReader reader = new XmlReader(reading, files);
    reader.surveys.forEach(reader::requireRows);
    reading
        .options()
        .text()
        .dateFormat()
        .ifPresent(pattern -> reader.requireUse("dateFormat", pattern));
    reading
        .options()
        .text()
        .timestampFormat()
        .ifPresent(pattern -> reader.requireUse("timestampFormat", pattern));
    reader.reportSpellings();
    return reader.contents(badRows);
  }

  /** What is declared as UTF-16 or UTF-32 in bytes that read as ASCII is neither. */
  private static Optional<Charset> declaredEncoding(String head) {
    Matcher declared = DECLARATION.matcher(head);
    return Optional.of(declared)
        .filter(Matcher::lookingAt)
        .map(found -> found.group(1))
        .filter(name -> name.matches("(?i)(?!utf-?(16|32))[a-z].*") && Charset.isSupported(name))
        .map(Charset::forName);
  }

  private static Survey survey(TextFile file) {
    ReadOptions options = file.reading().options();
    Optional<Inference> inference =
        Optional.of(
                new Inference(true, options.text().dateFormat(), options.text().timestampFormat()))
            .filter(unused -> options.schema().isEmpty() && options.inferSchema().orElse(true));
    XmlShape shape = new XmlShape();
    AtomicLong rows = new AtomicLong();
    AtomicInteger fields = new AtomicInteger();
    OtherElements others =
        XmlRows.walk(
            file,
            (row, line) -> {
              if (fields.addAndGet(shape.add(row, inference)) > Limits.COLUMNS) {
                throw InputProblems.tooManyColumns(file.reading().origin());
              }
              rows.incrementAndGet();
              return true;
            });
    return new Survey(file, shape, rows.get(), others);
  }

  /** A file may be without rows, but not because they go by another name. */
  private void requireRows(Survey survey) {
    Optional<String> tag = reading.options().xml().rowTag();
    List<String> names = survey.others().candidates();
    if (tag.isEmpty()) {
      throw Fact.ROW_TAG.add(
          InputProblems.invalid(
              reading.origin(),
              ErrorCode.FIELD,
              "has no `rowTag`",
              "name the element that holds a row, as with `rowTag: " + names.get(0) + "`"),
          names.get(0));
    }
    Optional<String> failure = survey.others().failure(tag.get());
    if (survey.rows() == 0 && failure.isPresent()) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  reading.origin(),
                  survey.file().source().display(),
                  "it has no element `" + tag.get() + "`, but one named `" + failure.get() + "`")
              .withHelp(
                  "it seems to be an error or a web page in place of the data; fetch it again"));
    }
    if (survey.rows() == 0
        && (survey.others().suggestRows(tag.get())
            || hasRenamedRow(survey)
            || (columns.isEmpty() && names.size() > 1))) {
      throw TeckelException.failed(
          InputProblems.badFile(
                  reading.origin(),
                  survey.file().source().display(),
                  "it has no element `" + tag.get() + "`")
              .withNote("it has " + InputProblems.list(names))
              .withHelp(
                  "name the element that holds a row, as with `rowTag: " + names.get(0) + "`"));
    }
  }

  /** What also stands beside the rows of another file, as a header does, is none. */
  private boolean hasRenamedRow(Survey survey) {
    Stream<String> fields =
        Stream.concat(whole.children().keySet().stream(), columns.stream().map(XmlField::source));
    return survey
        .others()
        .shapedLike(fields.distinct().toList())
        .anyMatch(
            name -> surveys.stream().noneMatch(peer -> peer.rows() > 0 && peer.others().has(name)));
  }

  private void requireUse(String option, DateParser pattern) {
    if (!columns.isEmpty()
        && columns.stream()
            .flatMap(XmlField::readers)
            .noneMatch(reader -> reader.pattern().equals(Optional.of(pattern)))) {
      throw InputProblems.failed(
          reading.origin(),
          ErrorCode.DATA,
          "has no column that its `" + option + "`, `" + pattern + "`, fits",
          "correct the pattern, or remove it");
    }
  }

  private void reportSpellings() {
    for (XmlField column : columns) {
      reading
          .outlines()
          .ifPresent(
              outlines ->
                  outlines.spell(
                      column.name(),
                      column
                          .readers()
                          .map(ValueReader::spelling)
                          .collect(Collectors.joining(" "))));
      if (reading.options().schema().isEmpty()) {
        column
            .readers()
            .flatMap(reader -> reader.pattern().stream())
            .distinct()
            .filter(
                pattern ->
                    !Optional.of(pattern).equals(reading.options().text().dateFormat())
                        && !Optional.of(pattern).equals(reading.options().text().timestampFormat()))
            .forEach(
                pattern ->
                    reading
                        .findings()
                        .add(
                            new Findings.Finding(
                                "dates as " + pattern + " in `" + column.name() + "`", "")));
        if (column.reader().isPresent()
            && column.type() != SimpleType.STRING
            && Facts.has(facts(column), Facts.MISSING)) {
          reading
              .findings()
              .add(
                  new Findings.Finding(
                      "empty values or markers such as `NA` for NULL in `" + column.name() + "`",
                      ""));
        }
      }
    }
  }

  private long facts(XmlField column) {
    return whole.children().getOrDefault(column.source(), whole).facts();
  }

  private InputContents contents(BadRows badRows) {
    StructType schema = XmlField.struct(columns);
    List<String> keys = Names.caseless(schema.names());
    List<StoredColumn> stored = new ArrayList<>();
    List<InferredText> text = new ArrayList<>();
    for (XmlField column : columns) {
      boolean ofFolders =
          reading.folderColumns().contains(column.name())
              && !whole.children().containsKey(column.source());
      stored.add(
          StoredColumn.text(
              keys.get(stored.size()),
              column.type(),
              Optional.of(column.name()).filter(name -> !ofFolders)));
      if (reading.options().schema().isEmpty()
          && column.type() == SimpleType.STRING
          && Facts.has(facts(column), Facts.VALUE)) {
        text.add(new InferredText(reading.origin(), column.name(), () -> census(column)));
      }
    }
    IntFunction<Stream<InputContents.Part>> copy =
        i ->
            XmlCopy.of(surveys.get(i).file(), columns, badRows).stream()
                .map(
                    data ->
                        new InputContents.Part(
                            surveys.get(i).file().source(), Storage.Json.CANONICAL, stored, data));
    // Only declared types can make bad rows, and those are told in order.
    List<Stream<InputContents.Part>> parts =
        reading.options().schema().isEmpty()
            ? reading.workers().map(surveys.size(), copy)
            : IntStream.range(0, surveys.size()).mapToObj(copy).toList();
    return new InputContents(schema.fields(), parts.stream().flatMap(some -> some).toList(), text);
  }

  private Optional<NearlyTyped> census(XmlField column) {
    Census census = new Census();
    AtomicBoolean matters = new AtomicBoolean(true);
    for (int i = 0; i < surveys.size() && matters.get(); i++) {
      String file = surveys.get(i).file().source().display();
      XmlRows.walk(
          surveys.get(i).file(),
          (row, line) -> {
            (column.source().isEmpty()
                    ? Stream.of(row)
                    : row.children().stream().filter(child -> child.name().equals(column.source())))
                .map(XmlElement::text)
                .filter(Objects::nonNull)
                .forEach(
                    value -> matters.set(census.add(new Cell(file, () -> "line " + line, value))));
            return matters.get();
          });
    }
    return census.verdict();
  }
}
