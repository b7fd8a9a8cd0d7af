package dev.teckel.model;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Origin;
import java.util.Map;
import java.util.Optional;

/** Where a stream is written (§15.2). */
public record StreamingOutput(
    Origin origin,
    String format,
    Optional<String> path,
    Map<String, String> options,
    Mode outputMode,
    Optional<String> checkpointLocation,
    Optional<Trigger> trigger) {
  public StreamingOutput {
    options = Copies.ordered(options);
  }

  /** Which rows each batch writes. */
  public enum Mode {
    APPEND,
    UPDATE,
    COMPLETE
  }
}
