package dev.teckel.model;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Origin;
import java.util.Map;
import java.util.Optional;

/** A stream to read (§15.1). */
public record StreamingInput(
    Origin origin,
    String format,
    Optional<String> path,
    Map<String, String> options,
    Optional<Trigger> trigger) {
  public StreamingInput {
    options = Copies.ordered(options);
  }
}
