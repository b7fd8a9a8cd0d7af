package dev.teckel.spi;

import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import java.util.Optional;

/**
 * A format or a store, for the length of one run. It exchanges rows with the engine as files, and
 * is called from several threads at once.
 */
public interface Connector extends AutoCloseable {
  /**
   * Checks the options of an input, and reaches nothing yet. Gives nothing if the format is not
   * read.
   *
   * @param location the input's path; a local one is absolute, and lies within the roots
   */
  default Optional<TableSource> source(InputSource input, Location location) {
    return Optional.empty();
  }

  /**
   * Checks the options of an output, and reaches nothing yet. Gives nothing if the format is not
   * written.
   *
   * @param location the output's path; a local one is absolute, and lies within the roots
   */
  default Optional<Sink> sink(OutputSource output, Location location) {
    return Optional.empty();
  }

  /** Stops what is blocked in other threads. Loops ask the context instead. */
  default void cancel() {}

  @Override
  default void close() {}
}
