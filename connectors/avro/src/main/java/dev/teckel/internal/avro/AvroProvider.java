package dev.teckel.internal.avro;

import dev.teckel.internal.exchange.RowFormat;
import dev.teckel.internal.exchange.RowSink;
import dev.teckel.internal.exchange.RowSource;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.runtime.run.UnpackedLibraries;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.avro.file.CodecFactory;

/** The format {@code avro}. */
public final class AvroProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "avro";
  }

  @Override
  public Connector open(ConnectorContext run) {
    // This loads Snappy, whose library a kill would leave.
    CodecFactory.snappyCodec();
    UnpackedLibraries.remove();
    return new RowFormat(run, "Avro") {
      @Override
      protected RowSource open(Path file, Request request) throws IOException {
        return AvroSource.open(file, request);
      }

      @Override
      protected RowSink create(Path file, StructType schema, Codec codec) throws IOException {
        return new AvroSink(file, schema, codec);
      }
    };
  }
}
