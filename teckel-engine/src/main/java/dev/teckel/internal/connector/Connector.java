package dev.teckel.internal.connector;

/**
 * A {@link TableFormat}, a {@link FileFormat} or an {@link ObjectStore}, for the length of one run.
 * It exchanges rows with the engine as files in the scratch folder, and is called from several
 * threads at once.
 */
public interface Connector extends AutoCloseable {
  /** Stops what is blocked in other threads. Loops ask the run's context instead. */
  default void cancel() {}

  @Override
  default void close() {}
}
