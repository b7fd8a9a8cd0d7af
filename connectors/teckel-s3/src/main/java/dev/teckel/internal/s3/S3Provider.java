package dev.teckel.internal.s3;

import dev.teckel.internal.connector.Connector;
import dev.teckel.internal.connector.ConnectorProvider;
import dev.teckel.internal.connector.Connectors;

/** Opens the connector of {@code s3://} and {@code s3a://}. */
public final class S3Provider implements ConnectorProvider {
  @Override
  public String name() {
    return "s3";
  }

  @Override
  public Connector open(Connectors run) {
    return new S3Store(run);
  }
}
