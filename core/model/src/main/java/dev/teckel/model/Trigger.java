package dev.teckel.model;

import java.time.Duration;

/** When a stream is processed (§15.3); the interval of {@code ONCE} is zero. */
public record Trigger(Kind kind, Duration interval) {
  /** The three triggers. */
  public enum Kind {
    PROCESSING_TIME,
    ONCE,
    CONTINUOUS
  }
}
