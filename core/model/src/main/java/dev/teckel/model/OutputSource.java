package dev.teckel.model;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.metadata.AssetMetadata;
import java.util.Map;

/**
 * Where an asset is written (§7).
 *
 * @param origin the asset that is written, and the place of this output
 * @param options the options as written, each value in its text form
 */
public record OutputSource(
    Origin origin,
    String format,
    String path,
    WriteMode mode,
    Map<String, String> options,
    AssetMetadata metadata) {
  public OutputSource {
    options = Copies.ordered(options);
  }

  /** The name of the asset that is written. */
  public String name() {
    return origin.asset();
  }

  /** The same output at another path. */
  public OutputSource withPath(String other) {
    return new OutputSource(origin, format, other, mode, options, metadata);
  }

  /** The same output, written in another way. */
  public OutputSource with(WriteMode otherMode, Map<String, String> otherOptions) {
    return new OutputSource(origin, format, path, otherMode, otherOptions, metadata);
  }
}
