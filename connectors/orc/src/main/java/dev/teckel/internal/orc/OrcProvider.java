package dev.teckel.internal.orc;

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
import net.jpountz.lz4.LZ4Factory;

/** The format {@code orc}. */
public final class OrcProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "orc";
  }

  @Override
  public Connector open(ConnectorContext run) {
    // ORC would load it in the middle of a file, and a kill would leave its library.
    LZ4Factory.fastestInstance();
    UnpackedLibraries.remove();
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
