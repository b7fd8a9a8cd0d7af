package dev.teckel.internal.connector;

import dev.teckel.model.InputSource;
import dev.teckel.spi.Connector;

/** A format whose data has a schema and commits of its own. Paths are absolute, or are URIs. */
public interface TableFormat extends Connector {
  /** Learns the columns, and fetches no row. */
  TableInput read(InputSource input);
}
