package dev.teckel.internal.s3;

import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;

/** Opens the connector of {@code s3://} and {@code s3a://}. */
public final class S3Provider implements ConnectorProvider {
  @Override
  public String name() {
    return "s3";
  }

  @Override
  public Connector open(ConnectorContext run) {
    return new S3Store(run);
  }
}
