package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.Training;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;

/** Opens the connector of the format {@code jdbc}. */
public final class JdbcProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "jdbc";
  }

  @Override
  public Connector open(ConnectorContext run) {
    if (Training.IS_ON) {
      DriverTraining.run(run);
    }
    return new JdbcConnector(run);
  }
}
