package dev.teckel.internal.files.read.parquet;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Looks into Parquet files. The backend supplies it, since every engine has a Parquet reader and
 * this module reads little more than footers.
 */
public interface ParquetInspector {
  /**
   * The columns of each file, in order and without targets. A file that cannot be read is {@code
   * E-X-DATA}.
   */
  List<List<StoredColumn>> describe(
      Origin origin, List<InputFile> files, List<ParquetFooter> footers);

  /** Searches pages in the place of this machine, which may have only the files' footers. */
  interface PageSearch {
    /**
     * One of the times that would change, if there are any, by its file.
     *
     * @param leaf its position among those of each file
     */
    Map<InputFile, StoredTimes.Found> find(
        Origin origin, List<InputFile> files, int leaf, StoredTimes times);
  }

  default Optional<PageSearch> pageSearch() {
    return Optional.empty();
  }

  /** Whether a leaf that has an Arrow type is read as the number that it stores. */
  default boolean keepsCount(Leaf leaf) {
    return true;
  }

  /**
   * A value of one column of files with the same columns that would change if it were cast to a
   * type, if there is one.
   */
  Optional<Misfit> findMisfit(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column, DataType type);

  /**
   * A time in one column of files with the same columns that is finer than a microsecond, unless it
   * is an {@code INT96}.
   */
  Optional<Misfit> findNanoseconds(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column);

  /**
   * A value that a type does not hold.
   *
   * @param row counted from 1
   */
  record Misfit(InputFile file, long row, String value) {}
}
