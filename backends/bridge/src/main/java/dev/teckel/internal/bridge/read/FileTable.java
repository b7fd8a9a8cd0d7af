package dev.teckel.internal.bridge.read;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Quoted;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.model.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Files that one statement scans as a table. With n columns in the files, the table has {@code
 * c<i>} for each used position i; position n is the number of a row's file from 0, and n + 1 is the
 * number of the row: in its Parquet file from 0, or in all the text files from 1. Both are longs.
 *
 * @param types what each of the files' columns is read as. Parquet is cast to it, where times lose
 *     their nanoseconds, or as longs give their count of them.
 */
public record FileTable(String name, FileGroup group, List<DataType> types, List<Integer> used) {
  public boolean numbersFiles() {
    return used.contains(types.size());
  }

  public boolean numbersRows() {
    return used.contains(types.size() + 1);
  }

  /** The table as the child gets it. */
  public Map<String, Object> spec() {
    Map<String, Object> spec = new LinkedHashMap<>();
    spec.put("name", name);
    spec.put("paths", group.files().stream().map(file -> file.path().toString()).toList());
    spec.put(
        "columns",
        IntStream.range(0, types.size())
            .mapToObj(i -> List.of(storedName(i), WireTypes.of(types.get(i))))
            .toList());
    spec.put("used", used.stream().filter(position -> position < types.size()).toList());
    spec.put("file", numbersFiles());
    spec.put("row", numbersRows());
    if (group.storage() instanceof Storage.Csv csv) {
      spec.put("format", "csv");
      spec.put("compression", csv.compression().name().toLowerCase(Locale.ROOT));
      spec.put("separator", csv.separator());
      spec.put("quote", csv.quote());
      spec.put("header", csv.header());
      spec.put("nullValue", csv.nullValue());
      spec.put("multiLine", group.has(Quoted.LINE_BREAK));
    } else if (group.storage() instanceof Storage.Json json) {
      spec.put("format", "json");
      spec.put("compression", json.compression().name().toLowerCase(Locale.ROOT));
    } else {
      spec.put("format", "parquet");
      spec.put("misleading", hasMisleadingStatistics());
    }
    return spec;
  }

  private boolean hasMisleadingStatistics() {
    List<String> names = used.stream().filter(i -> i < types.size()).map(this::storedName).toList();
    return group.storage() instanceof Storage.Parquet files
        && !files.statistics().misleading(names, group.paths(), false).isEmpty();
  }

  private String storedName(int position) {
    return group.storage() instanceof Storage.Csv
        ? "f" + position
        : group.columns().get(position).name();
  }

  /** For {@code explain}. */
  public String summary() {
    return group.files().get(0).source()
        + (group.files().size() > 1 ? " and " + (group.files().size() - 1) + " more" : "");
  }
}
