package dev.teckel.model;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Origin;
import java.util.Map;

/**
 * Data to read (§6).
 *
 * @param options the options as written, each value in its text form
 */
public record InputSource(Origin origin, String format, String path, Map<String, String> options) {
  public InputSource {
    options = Copies.ordered(options);
  }

  /** The name of the asset. */
  public String name() {
    return origin.asset();
  }

  /** The same input at another path. */
  public InputSource withPath(String newPath) {
    return new InputSource(origin, format, newPath, options);
  }
}
