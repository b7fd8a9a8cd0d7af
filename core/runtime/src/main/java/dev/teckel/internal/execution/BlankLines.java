package dev.teckel.internal.execution;

import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.text;

import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.runtime.files.FileOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * In a CSV file of one column a NULL would be a blank line, which readers drop. It is written as
 * {@code ""}, unless that is a value of the column's type.
 */
final class BlankLines {
  private BlankLines() {}

  /** The same rows, which fail at a NULL that an output has no way to spell. */
  static Relation refused(Relation rows, OutputSource output) {
    if (!InputFormat.of(output.format()).equals(Optional.of(InputFormat.CSV))) {
      return rows;
    }
    WriteOptions options = WriteOptions.of(output);
    List<Integer> held = options.fileColumns(rows.columns().schema(), output.origin());
    if (held.size() != 1 || !options.csv().nullValue().isEmpty()) {
      return rows;
    }
    List<Column> columns = new ArrayList<>(rows.columns().all());
    Column only = columns.get(held.get(0));
    Symbol value = only.symbol();
    if (value.type() != SimpleType.STRING && value.type() != SimpleType.BINARY) {
      return rows;
    }
    Failure failure =
        new Failure(
            output.origin(),
            ErrorCode.DATA,
            "cannot write a NULL of",
            "to a CSV file of one column, as readers drop a blank line",
            "set the option `nullValue`, as in `nullValue: NA`");
    Projection projection = new Projection();
    columns.set(
        held.get(0),
        only.with(
            projection.symbol(
                ifElse(isNull(value), failure.raise(text(only.name()), value.type()), value))));
    return projection.show(rows, columns);
  }

  /** The same, for the files of a stream. */
  static Relation refused(Relation rows, StreamingOutput output) {
    return output.path().map(path -> refused(rows, FileOptions.asBatch(output, path))).orElse(rows);
  }
}
