package dev.teckel.internal.io.read.parquet;

import dev.teckel.internal.io.read.InputFile;
import dev.teckel.internal.io.read.StoredColumn;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Optional;

/**
 * Looks into Parquet files. The backend supplies it, since every engine has a Parquet reader and
 * this module has none.
 */
public interface ParquetInspector {
  /**
   * The columns of each file, in order and without targets. A file that cannot be read is {@code
   * E-X-DATA}.
   */
  List<List<StoredColumn>> describe(Origin origin, List<InputFile> files);

  /**
   * A value of one column of files with the same columns that would change if it were cast to a
   * type, if there is one.
   */
  Optional<Misfit> findMisfit(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column, DataType type);

  /**
   * A time in one column of files with the same columns that is finer than a microsecond, if the
   * engine can see one.
   */
  default Optional<Misfit> findNanoseconds(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column) {
    return Optional.empty();
  }

  /**
   * A value that a type does not hold.
   *
   * @param row counted from 1
   */
  record Misfit(InputFile file, long row, String value) {}
}
