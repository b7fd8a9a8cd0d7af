package dev.teckel.internal.delta;

import dev.teckel.internal.files.option.TableChange;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.FormatOption.Use;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The format {@code delta}. */
public final class DeltaProvider implements ConnectorProvider {
  private static final List<FormatOption> OPTIONS =
      List.of(
          new FormatOption("versionAsOf", Use.INPUT, "The version to read."),
          new FormatOption("timestampAsOf", Use.INPUT, "The time whose last version is read."),
          new FormatOption("schema", Use.INPUT, "The columns to read, and their types."),
          new FormatOption("nanoseconds", Use.INPUT, "What a time with nanoseconds gives."),
          new FormatOption(
              "missingColumns", Use.INPUT, "Whether a declared column may be missing."),
          new FormatOption("ifMissing", Use.INPUT, "Whether a table that does not exist is empty."),
          new FormatOption("partitionBy", Use.OUTPUT, "The columns that partition a new table."),
          new FormatOption(
              "partitionOverwriteMode",
              Use.OUTPUT,
              "Whether an overwrite replaces only the partitions that it writes."),
          new FormatOption(
              "overwriteSchema", Use.OUTPUT, "Whether an overwrite also replaces the columns."),
          new FormatOption("compression", Use.OUTPUT, "The codec of new data files."));

  @Override
  public String name() {
    return "delta";
  }

  @Override
  public List<FormatOption> options() {
    return Stream.concat(OPTIONS.stream(), TableChange.OPTIONS.stream()).toList();
  }

  @Override
  public Connector open(ConnectorContext run) {
    // Kernel starts one copy of Jackson for a log, and then another for the schema in it.
    CompletableFuture<?> unused =
        CompletableFuture.runAsync(
            () -> DataTypeJsonSerDe.deserializeStructType("{\"type\":\"struct\",\"fields\":[]}"));

    return new DeltaConnector(run);
  }
}
