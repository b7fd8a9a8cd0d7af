package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.Connector;
import dev.teckel.internal.connector.ConnectorProvider;
import dev.teckel.internal.connector.Connectors;

/** Opens the connector of the format {@code jdbc}. */
public final class JdbcProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "jdbc";
  }

  @Override
  public Connector open(Connectors run) {
    return new JdbcConnector(run);
  }
}
