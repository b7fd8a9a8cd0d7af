package dev.teckel.internal.files.read.dataset;

import dev.teckel.internal.common.Copies;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * A file for an engine to scan.
 *
 * @param path the user's own file, or its copy in the scratch folder
 * @param source the user's file, as messages show it
 * @param rows how many it has. Of parts that were cut from one file, only the sum is exact.
 * @param longestRow in bytes, or 0 where rows are not text
 * @param quoted what its fields may hold, if it is CSV
 * @param constants the plain text of the columns that have one value in the whole file, by name
 */
public record DataFile(
    Path path,
    String source,
    long rows,
    int longestRow,
    Set<Quoted> quoted,
    Map<String, String> constants) {
  public DataFile {
    quoted = Set.copyOf(quoted);
    constants = Copies.ordered(constants);
  }

  /** A copy of some or all of its rows. */
  public DataFile copy(Path copy, long rowsThere, int longestThere) {
    return new DataFile(copy, source, rowsThere, longestThere, quoted, constants);
  }

  /** The same file, with other constants. */
  public DataFile withConstants(Map<String, String> values) {
    return new DataFile(path, source, rows, longestRow, quoted, values);
  }
}
