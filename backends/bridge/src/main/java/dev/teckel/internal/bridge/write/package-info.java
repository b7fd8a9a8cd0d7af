/** Outputs as lines or Parquet that the child writes. */
@NullMarked
package dev.teckel.internal.bridge.write;

import org.jspecify.annotations.NullMarked;
