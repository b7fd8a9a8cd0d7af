package dev.teckel.internal.delta;

import dev.teckel.internal.io.option.OptionValues;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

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

  /** Options that change what is written, and that would be a silent lie to ignore. */
  private static final List<String> REFUSED =
      List.of(
          "clusterBy",
          "dataChange",
          "maxRecordsPerFile",
          "replaceOn",
          "replaceUsing",
          "replaceWhere",
          "txnAppId",
          "txnVersion",
          "upsertKeys",
          "userMetadata");

  static WriteRequest of(WriteMode mode, OptionValues options, Consumer<Diagnostic> warnings) {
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
    if (options.flag("mergeSchema").orElse(false)) {
      refuse(options, List.of("mergeSchema"));
    }
    refuse(options, REFUSED);
    options.unknown("writing Delta").forEach(warnings);
    return request;
  }

  static void refuse(OptionValues options, List<String> names) {
    List<String> given = options.given(names);
    if (!given.isEmpty()) {
      throw options.unsupported(
          "sets the option `" + given.get(0) + "`, which is not supported for Delta",
          "remove it, or use the spark backend");
    }
  }
}
