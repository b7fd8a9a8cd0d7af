package dev.teckel.internal.connector;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.spi.Connector;

/** A service that keeps objects in buckets. */
public interface ObjectStore extends Connector {
  /** Takes the store's own options, and connects nowhere yet. */
  Bucket bucket(String name, OptionValues options);
}
