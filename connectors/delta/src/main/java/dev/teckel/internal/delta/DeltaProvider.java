package dev.teckel.internal.delta;

import dev.teckel.internal.exchange.table.ReadRequest;
import dev.teckel.internal.exchange.table.WriteRequest;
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
          new FormatOption("timestampAsOf", Use.INPUT, "The time whose last version is read."));

  @Override
  public String name() {
    return "delta";
  }

  @Override
  public List<FormatOption> options() {
    return Stream.of(OPTIONS, ReadRequest.OPTIONS, WriteRequest.OPTIONS)
        .flatMap(List::stream)
        .toList();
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
