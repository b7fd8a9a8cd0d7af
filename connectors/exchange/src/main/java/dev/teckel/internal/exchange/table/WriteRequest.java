package dev.teckel.internal.exchange.table;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.model.WriteMode;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.FormatOption.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an output's mode and options ask for.
 *
 * @param partitionBy as written; without it, a table keeps its partitions
 * @param dynamic whether {@code overwrite} replaces only the partitions that are written
 * @param newSchema whether {@code overwrite} also replaces the columns and the partitioning
 */
public record WriteRequest(
    WriteMode mode,
    Optional<String> partitionBy,
    boolean dynamic,
    boolean newSchema,
    TableChange change,
    String compression) {
  public static final List<FormatOption> OPTIONS =
      Stream.concat(
              Stream.of(
                  new FormatOption(
                      "partitionBy", Use.OUTPUT, "The columns that partition a new table."),
                  new FormatOption(
                      "partitionOverwriteMode",
                      Use.OUTPUT,
                      "Whether an overwrite replaces only the partitions that it writes."),
                  new FormatOption(
                      "overwriteSchema",
                      Use.OUTPUT,
                      "Whether an overwrite also replaces the columns."),
                  new FormatOption("compression", Use.OUTPUT, "The codec of new data files.")),
              TableChange.OPTIONS.stream())
          .toList();

  public static WriteRequest of(WriteMode mode, OptionValues options) {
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
            TableChange.of(mode, options),
            options
                .choice("compression", "snappy", "zstd", "gzip", "none", "uncompressed")
                .orElse("snappy"));
    List<String> ways = new ArrayList<>();
    if (request.newSchema) {
      ways.add("overwriteSchema");
    }
    if (request.dynamic) {
      ways.add("partitionOverwriteMode: dynamic");
    }
    request.change.replaceWhere().ifPresent(condition -> ways.add(TableChange.REPLACE_WHERE));
    if (ways.size() > 1) {
      throw options.invalid(
          "sets both `" + ways.get(0) + "` and `" + ways.get(1) + "`", "keep one of them");
    }
    options.refuseUnread();
    return request;
  }

  /** Whether no row of the table stays. */
  public boolean replacesAll() {
    return mode == WriteMode.OVERWRITE && !dynamic && change.replaceWhere().isEmpty();
  }

  /** Whether any row of the table may go. */
  public boolean removes() {
    return mode == WriteMode.OVERWRITE || change.upserts();
  }
}
