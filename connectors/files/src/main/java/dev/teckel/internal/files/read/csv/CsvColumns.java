package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.csv.survey.Records;
import dev.teckel.internal.files.read.csv.survey.RowCursor;
import dev.teckel.internal.files.read.csv.survey.SurveyedFile;
import dev.teckel.internal.files.read.dataset.NearlyTyped;
import dev.teckel.internal.files.read.text.Cell;
import dev.teckel.internal.files.read.text.Census;
import dev.teckel.model.diagnostic.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns of all of an input's files, and a way back to their values for a rule that asks. */
final class CsvColumns {
  /** A file, and for each of its fields the position of the input's column that it fills. */
  static final class Member {
    final SurveyedFile surveyed;
    final int[] positions;

    Member(SurveyedFile surveyed, int[] positions) {
      this.surveyed = surveyed;
      this.positions = positions;
    }
  }

  private final List<Member> members = new ArrayList<>();
  private final ColumnUnion union;
  private final Origin origin;
  private final Map<CsvOutline, int[]> outlines = new LinkedHashMap<>();
  private final long[] facts;

  /** Takes in the outlines of the files that stay unopened, and then the opened ones. */
  CsvColumns(OpeningInput reading, List<CsvOutline> standIns, List<SurveyedFile> files) {
    union = new ColumnUnion(reading.options().schema());
    origin = reading.origin();
    standIns.forEach(this::add);
    files.forEach(file -> members.add(new Member(file, add(CsvOutline.of(file)))));
    facts = factsOf(List.copyOf(outlines.keySet()));
  }

  private int[] add(CsvOutline outline) {
    int[] positions = outlines.computeIfAbsent(outline, added -> union.match(added.names()));
    if (union.names().size() > Limits.COLUMNS) {
      throw InputProblems.tooManyColumns(origin);
    }
    return positions;
  }

  private long[] factsOf(List<CsvOutline> files) {
    long[] merged = new long[names().size()];
    for (CsvOutline file : files) {
      int[] positions = add(file);
      for (int i = 0; i < positions.length; i++) {
        if (positions[i] != ColumnUnion.UNUSED) {
          merged[positions[i]] |= file.facts().get(i);
        }
      }
    }
    return merged;
  }

  /** The facts of the files that have each separator, which come from different programs. */
  Map<String, long[]> factsBySeparator() {
    return outlines.keySet().stream()
        .collect(
            Collectors.groupingBy(
                CsvOutline::separator,
                Collectors.collectingAndThen(Collectors.toList(), this::factsOf)));
  }

  /** The names of the columns that some file has. */
  Set<String> filled() {
    return outlines.values().stream()
        .flatMapToInt(IntStream::of)
        .filter(position -> position != ColumnUnion.UNUSED)
        .mapToObj(names()::get)
        .collect(Collectors.toSet());
  }

  List<Member> members() {
    return members;
  }

  List<String> names() {
    return union.names();
  }

  /** Those of each column, over all files. */
  long[] facts() {
    return facts;
  }

  boolean hasSemicolons() {
    return outlines.keySet().stream().anyMatch(file -> file.separator().equals(";"));
  }

  /** The first value of a column that is not NULL and passes a test. */
  Optional<Cell> first(int column, Predicate<String> test) {
    return find(column, cell -> test.test(cell.value()));
  }

  Optional<NearlyTyped> census(int column) {
    Census census = new Census();
    find(column, cell -> !census.add(cell));
    return census.verdict();
  }

  /** It reads the files again, up to the first value that passes. */
  private Optional<Cell> find(int column, Predicate<Cell> test) {
    for (Member member : members) {
      int field = Arrays.stream(member.positions).boxed().toList().indexOf(column);
      Optional<Cell> found =
          field < 0
              ? Optional.empty()
              : member.surveyed.file().scan(file -> find(member.surveyed, field, test));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static Optional<Cell> find(SurveyedFile table, int field, Predicate<Cell> test) {
    try (RowCursor rows = new RowCursor(table.layout())) {
      Records row = rows.record();
      while (rows.next()) {
        if (rows.isRow() && field < row.width() && !row.isNull(field)) {
          Cell cell = new Cell(table.file(), row.offset(), row.value(field));
          if (test.test(cell)) {
            return Optional.of(cell);
          }
        }
      }
    }
    return Optional.empty();
  }
}
