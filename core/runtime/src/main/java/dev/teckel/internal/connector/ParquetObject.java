package dev.teckel.internal.connector;

import dev.teckel.spi.ColumnBounds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A Parquet file in a bucket, of which only the footer has been fetched. */
public interface ParquetObject {
  long rows() throws IOException;

  /**
   * Makes a Parquet file of some of its columns, in the row groups that may hold needed rows.
   *
   * @param columns as the file names them; nothing for all of them without any row
   * @param needed tells from the bounds of those columns whether a row group is
   * @param limit the rows after which no further row group is needed
   */
  void copy(
      Optional<List<String>> columns,
      Predicate<Function<String, ColumnBounds>> needed,
      long limit,
      Path file)
      throws IOException;
}
