package dev.teckel.internal.connector;

import java.util.Optional;

/** A backend that may have connectors in front of its engine. */
public interface Connected {
  /** None where the engine reaches other places by itself. */
  Optional<RunConnectors> connectors();
}
