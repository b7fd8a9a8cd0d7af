package dev.teckel.internal.io.read.csv;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.io.read.ColumnUnion;
import dev.teckel.internal.io.read.Contents;
import dev.teckel.internal.io.read.CsvOptions;
import dev.teckel.internal.io.read.DataFile;
import dev.teckel.internal.io.read.InputFile;
import dev.teckel.internal.io.read.Problems;
import dev.teckel.internal.io.read.Reading;
import dev.teckel.internal.io.read.Storage;
import dev.teckel.internal.io.read.StoredColumn;
import dev.teckel.internal.io.read.text.BadRows;
import dev.teckel.internal.io.read.text.TextFile;
import dev.teckel.internal.io.read.value.Facts;
import dev.teckel.internal.io.read.value.ValueReader;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Opens the files of a CSV input: surveys each, settles the columns over all, and rewrites those
 * that need it.
 */
public final class CsvReader {
  private final Reading reading;
  private final BadRows badRows;
  private final List<Member> members = new ArrayList<>();
  private final List<String> names;
  private final int[] facts;
  private final List<ValueReader> readers;

  /** A file, and for each of its fields the position of the input's column that it fills. */
  private static final class Member {
    final SurveyedFile surveyed;
    final int[] positions;

    Member(SurveyedFile surveyed, int[] positions) {
      this.surveyed = surveyed;
      this.positions = positions;
    }
  }

  private CsvReader(Reading reading, List<SurveyedFile> files, BadRows badRows) {
    this.reading = reading;
    this.badRows = badRows;
    ColumnUnion union = new ColumnUnion(reading.options().schema());
    for (SurveyedFile file : files) {
      members.add(new Member(file, union.match(file.layout().names())));
      if (union.names().size() > Limits.COLUMNS) {
        throw Problems.tooManyColumns(reading.origin());
      }
    }
    names = union.names();
    facts = mergedFacts(members, names.size());
    readers = ColumnTypes.settle(reading, names, facts);
  }

  public static Contents read(Reading reading, List<InputFile> files, BadRows badRows) {
    List<Optional<SurveyedFile>> surveyed =
        reading
            .workers()
            .map(files.size(), i -> TextFile.survey(reading, files.get(i), Detection::of));
    return new CsvReader(reading, surveyed.stream().flatMap(Optional::stream).toList(), badRows)
        .contents();
  }

  private static int[] mergedFacts(List<Member> members, int columns) {
    int[] facts = new int[columns];
    for (Member member : members) {
      for (int i = 0; i < member.positions.length; i++) {
        if (member.positions[i] != ColumnUnion.UNUSED) {
          facts[member.positions[i]] |= member.surveyed.survey().facts(i);
        }
      }
    }
    return facts;
  }

  private Contents contents() {
    warnOfHeaders();
    List<Optional<Contents.Part>> plain = members.stream().map(this::asItIs).toList();
    boolean uniform = Contents.needsOneForm(plain);
    List<StoredColumn> canonical =
        IntStream.range(0, names.size()).mapToObj(i -> stored(names.get(i), i)).toList();
    List<Contents.Part> parts = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      SurveyedFile surveyed = member.surveyed;
      if (surveyed.survey().rows() == 0 && surveyed.fits()) {
        continue;
      }
      if (plain.get(i).isPresent() && !uniform) {
        parts.add(plain.get(i).get());
      } else {
        surveyed
            .file()
            .scan(
                file ->
                    new CsvRewriter(surveyed, member.positions, names, readers, badRows).rewrite())
            .ifPresent(
                copy ->
                    parts.add(
                        new Contents.Part(
                            surveyed.file().source(), Storage.Csv.CANONICAL, canonical, copy)));
      }
    }
    return new Contents(
        IntStream.range(0, names.size())
            .mapToObj(i -> new StructType.Field(names.get(i), readers.get(i).type()))
            .toList(),
        parts);
  }

  private void warnOfHeaders() {
    if (members.isEmpty() || !reading.options().csv().header()) {
      return;
    }
    Set<String> filled = new HashSet<>();
    for (Member member : members) {
      IntStream.of(member.positions)
          .filter(position -> position != ColumnUnion.UNUSED)
          .forEach(position -> filled.add(names.get(position)));
    }
    SurveyedFile first = members.get(0).surveyed;
    List<String> header = first.layout().names();
    reading.checkDeclaredColumns(filled, header);
    String file = first.file().source().display();
    // A spreadsheet pads a title to the table's width, so that it fits as a header.
    long unnamed =
        IntStream.range(1, header.size()).filter(i -> header.get(i).equals("_c" + i)).count();
    if (2 * unnamed >= header.size() && reading.options().csv().skipRows().isEmpty()) {
      reading.warn(
          "takes a line with few names as the header of `" + file + "`",
          "if it is a title, set `skipRows` to the number of lines above the header");
    }
    if (first.layout().spaced()) {
      reading.warn(
          "keeps the spaces that follow the separators in `" + file + "`",
          "to drop them, set `ignoreLeadingWhiteSpace: true`");
    }
  }

  /** How to scan a file where it lies, if any engine would read it exactly. */
  private Optional<Contents.Part> asItIs(Member member) {
    CsvSurvey survey = member.surveyed.survey();
    Layout layout = member.surveyed.layout();
    if (survey.plainLineEnd().isEmpty() || !layout.dialect().isPlain()) {
      return Optional.empty();
    }
    List<StoredColumn> columns = new ArrayList<>();
    for (int i = 0; i < layout.width(); i++) {
      int position = member.positions[i];
      if (position != ColumnUnion.UNUSED
          && needsRespelling(readers.get(position), survey.facts(i))) {
        return Optional.empty();
      }
      columns.add(stored(layout.names().get(i), position));
    }
    TextFile file = member.surveyed.file();
    CsvOptions options = reading.options().csv();
    Storage storage =
        new Storage.Csv(
            file.compression(),
            layout.dialect().separator().charAt(0),
            (char) options.quote(),
            survey.plainLineEnd().get(),
            options.header(),
            options.nullValue());
    int longestRow = Math.max(survey.longestRow(), (int) layout.dataStart());
    return Optional.of(
        new Contents.Part(
            file.source(),
            storage,
            columns,
            new DataFile(
                file.path(),
                file.source().display(),
                survey.rows(),
                longestRow,
                survey.hasQuotedLineBreak(),
                survey.hasQuotedNull(),
                Map.of())));
  }

  private static boolean needsRespelling(ValueReader reader, int facts) {
    return reader.type() != SimpleType.STRING
        && Facts.has(facts, reader.respells() ? Facts.VALUE : Facts.IRREGULAR);
  }

  private StoredColumn stored(String name, int position) {
    if (position == ColumnUnion.UNUSED) {
      return StoredColumn.text(name, SimpleType.STRING, Optional.empty());
    }
    DataType type = readers.get(position).type();
    // Engines parse a timestamp faster when they need not look for a zone.
    boolean local = type == SimpleType.TIMESTAMP && !Facts.has(facts[position], Facts.OFFSET);
    return StoredColumn.text(
        name, local ? SimpleType.TIMESTAMP_NTZ : type, Optional.of(names.get(position)));
  }
}
