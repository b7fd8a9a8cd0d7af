package dev.teckel.backend;

import java.util.OptionalLong;

/**
 * An output that its backend commits, in place of the executor. Such outputs are committed one by
 * one, after every output has been staged.
 *
 * @param <F> the backend's frames
 */
public interface DirectOutput<F> {
  /** Whether {@code mode: ignore} found the destination there, so that nothing is to be written. */
  boolean isSkipped();

  /**
   * Computes the rows without changing the destination, and gives their number if that is known.
   */
  OptionalLong stage(F frame);

  /** Writes the staged rows. It is not called in a dry run. */
  void commit();
}
