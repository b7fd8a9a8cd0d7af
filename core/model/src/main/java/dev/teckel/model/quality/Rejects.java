package dev.teckel.model.quality;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Span;
import java.util.Map;

/** Where the rows that fail a check are written. */
public record Rejects(Span span, String path, String format, Map<String, String> options) {
  public Rejects {
    options = Copies.ordered(options);
  }
}
