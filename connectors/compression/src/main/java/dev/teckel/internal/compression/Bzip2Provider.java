package dev.teckel.internal.compression;

import dev.teckel.internal.files.read.ReadWorkers;
import dev.teckel.internal.files.read.text.Decompressor;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** The compression {@code bzip2}. */
public final class Bzip2Provider implements ConnectorProvider {

  @Override
  public String name() {
    return "bzip2";
  }

  @Override
  public Connector open(ConnectorContext run) {
    return new Decompressor() {
      @Override
      public InputStream open(InputStream packed) throws IOException {
        return Bzip2Stream.unpacking(packed);
      }

      @Override
      public InputStream open(Path file, ReadWorkers workers) throws IOException {
        return new Bzip2Stream(file, workers);
      }
    };
  }
}
