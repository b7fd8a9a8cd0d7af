package dev.teckel.internal.orc;

import dev.teckel.internal.connector.Connector;
import dev.teckel.internal.connector.ConnectorProvider;
import dev.teckel.internal.connector.Connectors;
import dev.teckel.internal.exchange.RowFormat;
import dev.teckel.internal.exchange.RowSink;
import dev.teckel.internal.exchange.RowSource;
import dev.teckel.internal.io.write.Codec;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;

/** The format {@code orc}. */
public final class OrcProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "orc";
  }

  @Override
  public Connector open(Connectors run) {
    return new RowFormat(run, "ORC") {
      @Override
      protected RowSource open(Path file, Request request) throws IOException {
        return OrcSource.open(file, request);
      }

      @Override
      protected RowSink create(Path file, StructType schema, Codec codec) throws IOException {
        return new OrcSink(file, schema, codec);
      }
    };
  }
}
