package dev.teckel.internal.files.read.parquet;

import dev.teckel.internal.files.read.dataset.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the columns by whose statistics an engine may skip the wrong rows. */
public final class MisleadingStatistics {
  /** These give right bounds and counts, and no page statistics that count as exact. */
  private static final Pattern SAFE_WRITERS =
      Pattern.compile("DuckDB|parquet-mr version 1\\.\\d\\d");

  /**
   * Before 6.0, Arrow counted no NULLs in a dictionary of strings, such as pandas' categories. Nor
   * did Rust's arrow2, which names no version.
   */
  private static final Pattern OLD_ARROW =
      Pattern.compile("parquet-cpp( |-arrow version [1-5]\\.)|Arrow2 ");

  /** It moves the bounds of a timestamp to UTC, and not the values. */
  private static final String DOT_NET = "Parquet.Net";

  // A field of ColumnMetaData, and two of that.
  private static final int STATISTICS = 12;
  private static final int OLD_MIN = 2;
  private static final int MIN = 6;

  private MisleadingStatistics() {}

  static boolean arePossible(ParquetFooter footer) {
    return !SAFE_WRITERS.matcher(footer.createdBy()).lookingAt();
  }

  /** Whether a writer is known to get the statistics of such a column wrong. */
  public static boolean areWrong(String writer, boolean isText, boolean isTimestamp) {
    return (isText && OLD_ARROW.matcher(writer).lookingAt())
        || (isTimestamp && writer.startsWith(DOT_NET));
  }

  /** As {@link Storage.Statistics#misleading}. A file that cannot be searched is not trusted. */
  static List<String> among(List<String> columns, Path file, ParquetFooter footer, boolean pages) {
    List<String> found = new ArrayList<>();
    List<String> ofBytes = new ArrayList<>();
    for (String name : columns) {
      List<Leaf> leaves = footer.leavesOf(name).stream().map(footer.leaves()::get).toList();
      if (leaves.stream()
          .anyMatch(leaf -> areWrong(footer.createdBy(), leaf.isText(), leaf.isTimestamp()))) {
        found.add(name);
      } else if (leaves.stream().anyMatch(leaf -> leaf.physical() >= Leaf.BYTES)) {
        ofBytes.add(name);
      }
    }
    if (ofBytes.isEmpty()) {
      return found;
    }
    try (FileChannel bytes = FileChannel.open(file)) {
      List<List<Thrift>> groups = ParquetFooter.chunks(bytes);
      for (String name : ofBytes) {
        for (int position : footer.leavesOf(name)) {
          Leaf leaf = footer.leaves().get(position);
          for (List<Thrift> chunks : groups) {
            if (hasSignedBounds(leaf, chunks.get(position))
                || (pages && leaf.isText() && Pages.anyIsUniform(bytes, chunks.get(position)))) {
              found.add(name);
              break;
            }
          }
        }
      }
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException unknown) {
      found.addAll(ofBytes);
    }
    return found;
  }

  /** The older fields order bytes as if they had signs. */
  private static boolean hasSignedBounds(Leaf leaf, Thrift chunk) {
    Thrift statistics = chunk.struct(STATISTICS);
    return leaf.physical() >= Leaf.BYTES && statistics.has(OLD_MIN) && !statistics.has(MIN);
  }
}
