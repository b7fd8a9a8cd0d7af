package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.files.read.Compression;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The text inputs whose rows one statement numbers. DuckDB 2.0 reads on one thread to do that, but
 * fills a table in order on all, and a table's rows have numbers. So an input that is large, and
 * yet fits into memory with ease, is stored for the time of the statement.
 */
public final class NumberedScans {
  private static final long LEAST_BYTES = 8 << 20;

  private final long leastBytes;
  private final Supplier<String> names;
  private final Map<String, String> tableOfQuery = new LinkedHashMap<>();
  private final Map<String, String> assetOfTable = new LinkedHashMap<>();
  private long roomBytes;

  /** Stores inputs whose files take no more than so many bytes together, under new names. */
  public NumberedScans(long roomBytes, Supplier<String> names) {
    this(LEAST_BYTES, roomBytes, names);
  }

  NumberedScans(long leastBytes, long roomBytes, Supplier<String> names) {
    this.leastBytes = leastBytes;
    this.roomBytes = roomBytes;
    this.names = names;
  }

  /** Stores nothing. */
  public static NumberedScans none() {
    return new NumberedScans(0, () -> "");
  }

  /** What stands for {@link DuckDbInputs#select} with the ordinal, if the input is to be stored. */
  public Optional<String> select(Dataset dataset, List<Integer> columns) {
    if (dataset.groups().size() != 1 || !isStoredOnAllThreads(dataset.groups().get(0))) {
      return Optional.empty();
    }
    String query = DuckDbInputs.select(dataset, columns, false);
    if (!tableOfQuery.containsKey(query)) {
      long bytes =
          dataset.groups().get(0).files().stream()
              .mapToLong(file -> file.path().toFile().length())
              .sum();
      if (bytes < leastBytes || bytes > roomBytes) {
        return Optional.empty();
      }
      roomBytes -= bytes;
      String table = names.get();
      tableOfQuery.put(query, table);
      assetOfTable.put(table, dataset.origin().asset());
    }
    String held = columns.stream().map(column -> "c" + column + ", ").collect(Collectors.joining());
    return Optional.of("SELECT " + held + "rowid + 1 AS ord FROM " + tableOfQuery.get(query));
  }

  /** Threads can also take a file each. */
  private static boolean isStoredOnAllThreads(FileGroup group) {
    return isReadOnAllThreads(group)
        || (group.storage() instanceof Storage.Csv csv
            && csv.compression() == Compression.NONE
            && group.files().size() > 1);
  }

  /** Whether threads can divide its text files among them. */
  public static boolean isReadOnAllThreads(FileGroup group) {
    if (group.storage() instanceof Storage.Csv csv) {
      return csv.compression() == Compression.NONE && !TableFunctions.misleadsThreads(group);
    }
    return group.storage() instanceof Storage.Json json
        && json.compression() == Compression.NONE
        && json.framing() == Storage.Framing.LINES;
  }

  /** The input that a table holds, if it is one of these. */
  public Optional<String> inputIn(String table) {
    return Optional.ofNullable(assetOfTable.get(table));
  }

  /** What must run before the statement. */
  public List<String> before() {
    return tableOfQuery.entrySet().stream()
        .map(table -> "CREATE TABLE " + table.getValue() + " AS\n" + table.getKey())
        .toList();
  }

  /** What frees the tables after it. */
  public List<String> after() {
    return tableOfQuery.values().stream().map(table -> "DROP TABLE " + table).toList();
  }
}
