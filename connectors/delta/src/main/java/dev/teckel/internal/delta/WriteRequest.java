package dev.teckel.internal.delta;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.model.WriteMode;
import java.util.Optional;

/**
 * What an output's mode and options ask for.
 *
 * @param partitionBy as written; without it, a table keeps its partitions
 * @param dynamic whether {@code overwrite} replaces only the partitions that are written
 * @param newSchema whether {@code overwrite} also replaces the columns and the partitioning
 */
record WriteRequest(
    WriteMode mode,
    Optional<String> partitionBy,
    boolean dynamic,
    boolean newSchema,
    String compression) {

  static WriteRequest of(WriteMode mode, OptionValues options) {
    boolean overwrites = mode == WriteMode.OVERWRITE;
    WriteRequest request =
        new WriteRequest(
            mode,
            options.text("partitionBy").filter(names -> !names.isBlank()),
            options
                    .choice("partitionOverwriteMode", "static", "dynamic")
                    .equals(Optional.of("dynamic"))
                && overwrites,
            options.flag("overwriteSchema").orElse(false) && overwrites,
            options
                .choice("compression", "snappy", "zstd", "gzip", "none", "uncompressed")
                .orElse("snappy"));
    if (request.dynamic && request.newSchema) {
      throw options.invalid(
          "sets both `overwriteSchema` and `partitionOverwriteMode: dynamic`", "keep one of them");
    }
    options.refuseUnread();
    return request;
  }

  /** Whether no row of the table stays. */
  boolean replacesAll() {
    return mode == WriteMode.OVERWRITE && !dynamic;
  }
}
