package dev.teckel.internal.duckdb.write;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values that name partitions. DuckDB sorts the rows by them, so a type that it can spell for
 * each folder is not made text for each row.
 */
final class PartitionKeys {
  private static final Pattern EARLY_DATE = Pattern.compile("(.*=)(\\d+)(-\\d+-\\d+)%20%28BC%29");

  private PartitionKeys() {}

  static String sql(String value, DataType type) {
    return type.isWhole() || type == SimpleType.BOOLEAN || type == SimpleType.DATE
        ? value
        : ScalarText.ISO.text(value, type);
  }

  /** Renames the folders of dates before the year 1, where ISO 8601 counts on through 0. */
  static void respell(Path folder, List<DataType> keys) throws IOException {
    if (!keys.contains(SimpleType.DATE)) {
      return;
    }
    List<Path> partitions;
    try (Stream<Path> entries = Files.list(folder)) {
      partitions = entries.toList();
    }
    for (Path partition : partitions) {
      respell(partition, keys.subList(1, keys.size()));
      Matcher early = EARLY_DATE.matcher(String.valueOf(partition.getFileName()));
      if (keys.get(0) == SimpleType.DATE && early.matches()) {
        long year = 1 - Long.parseLong(early.group(2));
        String digits = String.format(Locale.ROOT, year < 0 ? "%05d" : "%04d", year);
        Files.move(partition, folder.resolve(early.group(1) + digits + early.group(3)));
      }
    }
  }
}
