package dev.teckel.internal.spark.read;

import java.util.Map;

/** Changes those defaults of Spark's own readers that skip or misread something without a word. */
public final class SaferDefaults {
  /**
   * Stands for NULL in CSV, since with the default Spark reads a quoted empty string as NULL too.
   */
  private static final String NO_VALUE = "\u0001teckel-null\u0001";

  private SaferDefaults() {}

  /** The options that are set already stay. Their names must ignore case. */
  public static void add(String format, Map<String, String> options) {
    Map<String, String> defaults =
        switch (format) {
          case "csv" ->
              Map.of(
                  "mode", "FAILFAST",
                  "enforceSchema", "false",
                  "multiLine", "true",
                  "escape", options.getOrDefault("quote", "\""),
                  "nullValue", NO_VALUE,
                  "columnPruning", "false");
          case "json", "xml" -> Map.of("mode", "FAILFAST");
          case "parquet", "orc" -> Map.of("mergeSchema", "true");
          default -> Map.of();
        };
    defaults.forEach(options::putIfAbsent);
  }
}
