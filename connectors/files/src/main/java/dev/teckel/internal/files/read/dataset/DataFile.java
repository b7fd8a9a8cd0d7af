package dev.teckel.internal.files.read.dataset;

import dev.teckel.internal.common.Copies;
import java.nio.file.Path;
import java.util.Map;

/**
 * A file for an engine to scan.
 *
 * @param path the user's own file, or its copy in the scratch folder
 * @param source the user's file, as messages show it
 * @param rows about how many it has, which for Parquet is exact
 * @param longestRow in bytes, or 0 where rows are not text
 * @param multiLine whether a CSV field holds a line break
 * @param quotedNull whether a CSV field may be a value only because it is quoted, as {@code ""} is
 * @param constants the plain text of the columns that have one value in the whole file, by name
 */
public record DataFile(
    Path path,
    String source,
    long rows,
    int longestRow,
    boolean multiLine,
    boolean quotedNull,
    Map<String, String> constants) {
  public DataFile {
    constants = Copies.ordered(constants);
  }

  /** A copy of some or all of its rows. */
  public DataFile copy(Path copy, long rowsThere, int longestThere) {
    return new DataFile(copy, source, rowsThere, longestThere, multiLine, quotedNull, constants);
  }

  /** The same file, with other constants. */
  public DataFile withConstants(Map<String, String> values) {
    return new DataFile(path, source, rows, longestRow, multiLine, quotedNull, values);
  }
}
