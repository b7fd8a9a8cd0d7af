package dev.teckel.internal.compression;

import dev.teckel.internal.files.read.text.Decompressor;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import java.io.BufferedInputStream;
import org.tukaani.xz.XZInputStream;

/** The compression {@code xz}. */
public final class XzProvider implements ConnectorProvider {
  /** A header may ask for a dictionary of 1.5 GiB, where {@code xz -9} needs 65 MiB. */
  private static final int MOST_KIBIBYTES = 256 << 10;

  @Override
  public String name() {
    return "xz";
  }

  @Override
  public Connector open(ConnectorContext run) {
    return (Decompressor)
        packed -> new XZInputStream(new BufferedInputStream(packed), MOST_KIBIBYTES);
  }
}
