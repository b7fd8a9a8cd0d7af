package dev.teckel.internal.runtime.output;

import dev.teckel.internal.files.write.ExistingText;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.spi.OutputRows;
import java.util.List;
import java.util.Optional;

/**
 * How rows must be written to go with what their destination holds.
 *
 * @param joinsData whether there is data that stays
 * @param columns the columns to write, in order; none to write the frame as it is
 * @param text the one text file that the rows continue, if that is so
 */
record Fit(boolean joinsData, List<OutputRows.Column> columns, Optional<ExistingText> text) {
  static final Fit FRESH = new Fit(false, List.of(), Optional.empty());

  WriteOptions options(WriteOptions asked) {
    return text.map(asked::continuing).orElse(asked);
  }

  /** Whether rows staged for the other fit serve for this one. */
  boolean writesLike(Fit other, WriteOptions asked) {
    return columns.equals(other.columns) && options(asked).equals(other.options(asked));
  }
}
