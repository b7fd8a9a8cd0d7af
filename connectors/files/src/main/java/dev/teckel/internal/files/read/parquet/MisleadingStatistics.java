package dev.teckel.internal.files.read.parquet;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the columns of strings or bytes by whose statistics an engine may skip the wrong rows: a
 * page's that give one value, and bounds in the signed order of old writers.
 */
final class MisleadingStatistics {
  /** These give bounds in the right order, and no page statistics that count as exact. */
  private static final Pattern SAFE_WRITERS =
      Pattern.compile("DuckDB|parquet-mr version 1\\.\\d\\d");

  // A field of ColumnMetaData, and two of that.
  private static final int STATISTICS = 12;
  private static final int OLD_MIN = 2;
  private static final int MIN = 6;

  private MisleadingStatistics() {}

  static boolean arePossible(ParquetFooter footer) {
    return !SAFE_WRITERS.matcher(footer.createdBy()).lookingAt();
  }

  /** All that hold bytes, if the file cannot be searched. */
  static List<String> among(List<String> columns, Path file, ParquetFooter footer) {
    List<String> ofBytes =
        columns.stream().filter(name -> !leaves(footer, name).isEmpty()).toList();
    if (ofBytes.isEmpty()) {
      return ofBytes;
    }
    try (FileChannel bytes = FileChannel.open(file)) {
      List<List<Thrift>> groups = ParquetFooter.chunks(bytes);
      List<String> found = new ArrayList<>();
      for (String name : ofBytes) {
        if (mislead(bytes, groups, footer, name)) {
          found.add(name);
        }
      }
      return found;
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException unknown) {
      return ofBytes;
    }
  }

  private static List<Integer> leaves(ParquetFooter footer, String column) {
    return footer.leavesOf(column).stream()
        .filter(leaf -> footer.leaves().get(leaf).physical() >= Leaf.BYTES)
        .toList();
  }

  private static boolean mislead(
      FileChannel bytes, List<List<Thrift>> groups, ParquetFooter footer, String column)
      throws IOException {
    for (int leaf : leaves(footer, column)) {
      for (List<Thrift> chunks : groups) {
        Thrift statistics = chunks.get(leaf).struct(STATISTICS);
        if ((statistics.has(OLD_MIN) && !statistics.has(MIN))
            || (footer.leaves().get(leaf).isText()
                && Pages.anyIsUniform(bytes, chunks.get(leaf)))) {
          return true;
        }
      }
    }
    return false;
  }
}
