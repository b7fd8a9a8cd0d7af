package dev.teckel.internal.io.read;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;

/** An opened input, described so exactly that an engine has nothing to guess. */
public record Dataset(Origin origin, StructType schema) {
  /** Whether reading it again costs less than keeping a copy, as with Parquet. */
  public boolean isCheapToRepeat() {
    return false;
  }
}
