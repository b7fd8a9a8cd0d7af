package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.files.write.ExistingText;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.util.List;
import java.util.Optional;

/**
 * How rows must be written to go with what their destination holds.
 *
 * @param joinsData whether there is data that stays
 * @param columns the columns to write, in order; none to write the frame as it is
 * @param text the one text file that the rows continue, if that is so
 * @param added the columns that the destination is to get
 */
record Fit(
    boolean joinsData,
    List<OutputRows.Column> columns,
    Optional<ExistingText> text,
    List<StructType.Field> added) {
  static final Fit FRESH = new Fit(false, List.of(), Optional.empty());

  Fit(boolean joinsData, List<OutputRows.Column> columns, Optional<ExistingText> text) {
    this(joinsData, columns, text, List.of());
  }

  /** That of columns of which the destination has only the first so many. */
  static Fit of(List<OutputRows.Column> columns, int known, Optional<ExistingText> text) {
    List<StructType.Field> added =
        columns.stream()
            .skip(known)
            .map(column -> new StructType.Field(column.name(), column.type()))
            .toList();
    return new Fit(true, columns, text, added);
  }

  Fit writing(List<OutputRows.Column> others) {
    return new Fit(joinsData, others, text, added);
  }

  WriteOptions options(WriteOptions asked) {
    return text.map(asked::continuing).orElse(asked);
  }

  /** Whether rows staged for the other fit serve for this one. */
  boolean writesLike(Fit other, WriteOptions asked) {
    return columns.equals(other.columns) && options(asked).equals(other.options(asked));
  }
}
