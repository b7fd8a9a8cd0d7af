package dev.teckel.internal.compression;

import dev.teckel.internal.files.read.text.Decompressor;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/** The compression {@code bzip2}. */
public final class Bzip2Provider implements ConnectorProvider {

  @Override
  public String name() {
    return "bzip2";
  }

  @Override
  public Connector open(ConnectorContext run) {
    return (Decompressor)
        packed ->
            new BZip2CompressorInputStream(
                new UnsynchronizedBufferedInputStream.Builder().setInputStream(packed).get(), true);
  }
}
