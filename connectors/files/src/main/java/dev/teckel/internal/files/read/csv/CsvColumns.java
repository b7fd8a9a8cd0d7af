package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.NearlyTyped;
import dev.teckel.internal.files.read.OpeningInput;
import dev.teckel.internal.files.read.text.Cell;
import dev.teckel.internal.files.read.text.Census;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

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
  private final List<String> names;
  private final long[] facts;

  CsvColumns(OpeningInput reading, List<SurveyedFile> files) {
    ColumnUnion union = new ColumnUnion(reading.options().schema());
    for (SurveyedFile file : files) {
      members.add(new Member(file, union.match(file.layout().names())));
      if (union.names().size() > Limits.COLUMNS) {
        throw InputProblems.tooManyColumns(reading.origin());
      }
    }
    names = union.names();
    facts = factsOf(members);
  }

  private long[] factsOf(List<Member> files) {
    long[] merged = new long[names.size()];
    for (Member member : files) {
      for (int i = 0; i < member.positions.length; i++) {
        if (member.positions[i] != ColumnUnion.UNUSED) {
          merged[member.positions[i]] |= member.surveyed.survey().facts(i);
        }
      }
    }
    return merged;
  }

  /** The facts of the files that have each separator, which come from different programs. */
  Map<String, long[]> factsBySeparator() {
    return members.stream()
        .collect(
            Collectors.groupingBy(
                member -> member.surveyed.layout().dialect().separator(),
                Collectors.collectingAndThen(Collectors.toList(), this::factsOf)));
  }

  List<Member> members() {
    return members;
  }

  List<String> names() {
    return names;
  }

  /** Those of each column, over all files. */
  long[] facts() {
    return facts;
  }

  boolean hasSemicolons() {
    return members.stream()
        .anyMatch(member -> member.surveyed.layout().dialect().separator().equals(";"));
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
