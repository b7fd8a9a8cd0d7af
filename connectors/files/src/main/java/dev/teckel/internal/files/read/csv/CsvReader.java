package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.csv.CsvColumns.Member;
import dev.teckel.internal.files.read.csv.rule.Detection;
import dev.teckel.internal.files.read.csv.survey.CsvLayout;
import dev.teckel.internal.files.read.csv.survey.CsvSurvey;
import dev.teckel.internal.files.read.csv.survey.Line;
import dev.teckel.internal.files.read.csv.survey.RowCursor;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.InferredText;
import dev.teckel.internal.files.read.dataset.InputContents;
import dev.teckel.internal.files.read.dataset.Respelling;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.option.CsvOptions;
import dev.teckel.internal.files.read.text.BadRows;
import dev.teckel.internal.files.read.text.Cell;
import dev.teckel.internal.files.read.text.Census;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Facts;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Opens the files of a CSV input: surveys each, settles the columns over all, and rewrites those
 * that need it.
 */
public final class CsvReader {
  private final OpeningInput reading;
  private final BadRows badRows;
  private final CsvColumns columns;
  private final List<Member> members;
  private final List<String> names;
  private final List<ValueReader> readers;

  private final Set<InputFile> faulty;

  private CsvReader(
      OpeningInput reading, CsvColumns columns, Set<InputFile> faulty, BadRows badRows) {
    this.faulty = faulty;
    this.reading = reading;
    this.badRows = badRows;
    this.columns = columns;
    members = columns.members();
    names = columns.names();
    checkDeclaredColumns();
    readers = ColumnTypes.settle(reading, columns);
    reading
        .outlines()
        .ifPresent(
            outlines -> {
              for (int i = 0; i < names.size(); i++) {
                outlines.spell(names.get(i), readers.get(i).spelling());
              }
            });
  }

  public static InputContents read(OpeningInput reading, List<InputFile> files, BadRows badRows) {
    return read(
        reading, files, file -> TextFile.survey(reading, file, Detection::of), Set.of(), badRows);
  }

  /** Reads workbooks, each from the copy that {@code transcriber} makes of its sheet. */
  public static InputContents readSheets(
      OpeningInput reading,
      List<InputFile> files,
      Function<InputFile, Transcript> transcriber,
      BadRows badRows) {
    Set<InputFile> faulty = ConcurrentHashMap.newKeySet();
    return read(
        reading,
        files,
        file -> {
          Transcript sheet = transcriber.apply(file);
          if (sheet.hasFaults()) {
            faulty.add(file);
          }
          return sheet.file().scan(Detection::of);
        },
        faulty,
        badRows);
  }

  private static InputContents read(
      OpeningInput reading,
      List<InputFile> files,
      Function<InputFile, Optional<SurveyedFile>> survey,
      Set<InputFile> faulty,
      BadRows badRows) {
    List<Optional<SurveyedFile>> surveyed =
        reading.workers().map(files.size(), i -> survey.apply(files.get(i)));
    List<CsvOutline> standIns =
        reading
            .outlinesBeside(
                files,
                i ->
                    surveyed
                        .get(i)
                        .map(CsvOutline::of)
                        .map(CsvOutline::text)
                        .orElse(CsvOutline.EMPTY))
            .stream()
            .filter(outline -> !outline.equals(CsvOutline.EMPTY))
            .map(CsvOutline::parse)
            .toList();
    List<SurveyedFile> opened = surveyed.stream().flatMap(Optional::stream).toList();
    return new CsvReader(reading, new CsvColumns(reading, standIns, opened), faulty, badRows)
        .contents();
  }

  private InputContents contents() {
    List<Optional<InputContents.Part>> plain = members.stream().map(this::asItIs).toList();
    boolean uniform = InputContents.needsOneForm(plain);
    List<StoredColumn> canonical =
        IntStream.range(0, names.size()).mapToObj(i -> stored(names.get(i), i)).toList();
    List<InputContents.Part> parts = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      SurveyedFile surveyed = member.surveyed;
      if (surveyed.survey().rows() == 0 && surveyed.fits()) {
        continue;
      }
      if (plain.get(i).isPresent() && !uniform) {
        InputContents.Part rows = plain.get(i).get();
        parts.add(
            surveyed.survey().plainLineEnd().isPresent() ? rows : RegularRows.copy(surveyed, rows));
      } else {
        for (DataFile copy :
            CsvRewriter.copies(surveyed, member.positions, names, readers, badRows)) {
          parts.add(
              new InputContents.Part(
                  surveyed.file().source(), Storage.Csv.CANONICAL, canonical, copy));
        }
      }
    }
    return new InputContents(
        IntStream.range(0, names.size())
            .mapToObj(i -> new StructType.Field(names.get(i), readers.get(i).type()))
            .toList(),
        parts,
        inferredText());
  }

  private void checkDeclaredColumns() {
    if (members.isEmpty() || !reading.options().csv().header()) {
      return;
    }
    reading.checkDeclaredColumns(columns.filled(), members.get(0).surveyed.layout().names());
  }

  private List<InferredText> inferredText() {
    List<InferredText> text = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      int column = i;
      if (readers.get(i).type() == SimpleType.STRING
          && Facts.has(columns.facts()[i], Facts.VALUE)) {
        text.add(new InferredText(reading.origin(), names.get(i), () -> columns.census(column)));
      }
    }
    if (!text.isEmpty() && !members.isEmpty()) {
      noteNearlyTyped(members.get(0));
    }
    return text;
  }

  /** Tells of the columns that the first rows show to be nearly typed, which costs no pass. */
  private void noteNearlyTyped(Member member) {
    TextFile file = member.surveyed.file();
    List<Line> sample = file.scan(scanned -> RowCursor.sample(member.surveyed.layout()));
    for (int i = 0; i < member.positions.length; i++) {
      int field = i;
      String name = names.get(member.positions[i]);
      if (readers.get(member.positions[i]).type() == SimpleType.STRING) {
        Census.glance(
                sample.stream().map(row -> new Cell(file, row.offset(), row.cell(field))).toList())
            .ifPresent(
                doubt -> reading.context().report().accept(doubt.note(reading.origin(), name)));
      }
    }
  }

  /** How to scan a file where it lies, or its {@link RegularRows}, if any engine would be exact. */
  private Optional<InputContents.Part> asItIs(Member member) {
    CsvSurvey survey = member.surveyed.survey();
    CsvLayout layout = member.surveyed.layout();
    Optional<String> lineEnd =
        survey
            .plainLineEnd()
            .or(
                () ->
                    survey
                        .plainLineEndOfRows()
                        .filter(end -> RegularRows.areWorthCopying(member.surveyed)));
    if (lineEnd.isEmpty()
        || !layout.dialect().isPlain()
        || faulty.contains(member.surveyed.file().source())) {
      return Optional.empty();
    }
    List<StoredColumn> stored = new ArrayList<>();
    List<String> spare = new ArrayList<>(layout.names());
    spare.addAll(Collections.nCopies(layout.fields() - layout.width(), ""));
    List<String> written = ColumnUnion.distinct(spare);
    for (int i = 0; i < layout.fields(); i++) {
      int position = i < layout.width() ? member.positions[i] : ColumnUnion.UNUSED;
      if (position == ColumnUnion.UNUSED || !readers.get(position).respells(survey.facts(i))) {
        stored.add(stored(written.get(i), position));
        continue;
      }
      // By the facts of all files, so that one scan can read those that need it.
      Optional<Respelling> how = readers.get(position).respelling(columns.facts()[position]);
      // A sheet's numbers have a point, whatever its text has.
      if (how.isEmpty() || !reading.context().respells() || reading.options().csv().cells()) {
        return Optional.empty();
      }
      stored.add(StoredColumn.respelled(written.get(i), names.get(position), how.get()));
    }
    TextFile file = member.surveyed.file();
    CsvOptions options = reading.options().csv();
    Storage storage =
        new Storage.Csv(
            file.compression(),
            layout.dialect().separator().charAt(0),
            (char) layout.dialect().quote(),
            lineEnd.get(),
            options.header() || survey.plainLineEnd().isEmpty(),
            options.nullValue());
    int longestRow = Math.max(survey.longestRow(), (int) layout.dataStart());
    return Optional.of(
        new InputContents.Part(
            file.source(),
            storage,
            stored,
            new DataFile(
                file.path(),
                file.source().display(),
                survey.rows(),
                longestRow,
                survey.quoted(),
                Map.of())));
  }

  private StoredColumn stored(String name, int position) {
    if (position == ColumnUnion.UNUSED) {
      return StoredColumn.text(name, SimpleType.STRING, Optional.empty());
    }
    DataType type = readers.get(position).storedType(columns.facts()[position]);
    return StoredColumn.text(name, type, Optional.of(names.get(position)));
  }
}
