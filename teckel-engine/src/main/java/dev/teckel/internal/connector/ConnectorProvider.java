package dev.teckel.internal.connector;

/** Opens connectors of one name. Found through {@link java.util.ServiceLoader}. */
public interface ConnectorProvider {
  /** The format, or {@code s3}. */
  String name();

  /** Opens the one connector of this name that a run has. The run closes it. */
  Connector open(Connectors run);
}
