package dev.teckel.internal.iceberg;

import dev.teckel.internal.exchange.table.ReadRequest;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.iceberg.table.TableFiles;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.FormatOption.Use;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.iceberg.util.JsonUtil;

/** The format {@code iceberg}. */
public final class IcebergProvider implements ConnectorProvider {
  private static final List<FormatOption> OPTIONS =
      List.of(
          new FormatOption("table", Use.BOTH, "The table's name in its catalogue."),
          new FormatOption(
              "warehouse", Use.BOTH, "Where new tables go, or the warehouse of a REST catalogue."),
          new FormatOption("catalog", Use.BOTH, "The name of a catalogue within its database."),
          new FormatOption("user", Use.BOTH, "The login at a catalogue's database."),
          new FormatOption("password", Use.BOTH, "The password of that login."),
          new FormatOption("token", Use.BOTH, "The bearer token for a REST catalogue."),
          new FormatOption("credential", Use.BOTH, "A client's id and secret for OAuth 2."),
          new FormatOption(
              "oauth2ServerUri", Use.BOTH, "Where a credential is exchanged for a token."),
          new FormatOption("scope", Use.BOTH, "The scope of that token."),
          new FormatOption("versionAsOf", Use.INPUT, "The id of the snapshot to read."),
          new FormatOption("timestampAsOf", Use.INPUT, "The time whose snapshot is read."),
          new FormatOption("branch", Use.INPUT, "The branch to read."),
          new FormatOption("tag", Use.INPUT, "The tag to read."));

  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public List<FormatOption> options() {
    return Stream.of(OPTIONS, TableFiles.OPTIONS, ReadRequest.OPTIONS, WriteRequest.OPTIONS)
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Connector open(ConnectorContext run) {
    // Jackson and Avro start while the catalogue is being reached.
    CompletableFuture<?> unused =
        CompletableFuture.runAsync(
            () -> {
              JsonUtil.parse("{}", node -> node);
              new org.apache.avro.Schema.Parser().parse("{\"type\":\"long\"}");
            });
    return new IcebergConnector(run);
  }
}
