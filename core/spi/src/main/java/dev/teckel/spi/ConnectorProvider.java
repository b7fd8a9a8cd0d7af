package dev.teckel.spi;

import java.util.List;

/**
 * Adds a format. It is found through {@link java.util.ServiceLoader}, on the class path or in a
 * plugin's jar.
 */
public interface ConnectorProvider {
  /** What a document gives as the {@code format}, in lower case. */
  String name();

  /**
   * The options that the format has. If it declares any, a run refuses all others, and offers the
   * nearest name. If it declares none, its connector is the judge.
   */
  default List<FormatOption> options() {
    return List.of();
  }

  /** Opens the connector for a run, which closes it. */
  Connector open(ConnectorContext context);
}
