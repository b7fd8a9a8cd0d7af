package dev.teckel.spi;

import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Writes one output of one run. The run describes its sinks before it opens any input. It then
 * stages all of them, prepares all of them, and only then commits any. A dry run stops after
 * staging.
 *
 * <p>A method fails with an {@link IOException}, whose message the run puts after the name of the
 * output, or with a {@link TeckelException}.
 */
public interface Sink {
  /**
   * What a destination held at one moment.
   *
   * @param version a text that changes when another writer commits there
   * @param state what commits have kept there; nothing if this destination cannot keep any
   */
  record Status(boolean exists, String version, Optional<Map<String, String>> state) {}

  /** What a destination offers to an incremental output. */
  enum Increments {
    NONE,
    /** It keeps a {@link Checkpoint}, and a commit of one changes its version. */
    CHECKPOINTS,
    /** It also keeps the keys in the names of staged {@link Pieces}, and removes pieces. */
    PIECES
  }

  /** How a commit ended, if it did not fail. */
  enum Result {
    COMMITTED,
    /** The mode is {@code ignore}, and another writer made the destination meanwhile. */
    SKIPPED
  }

  /** Looks at the destination, and changes nothing. The run applies the mode to the answer. */
  Status describe() throws IOException;

  /** What it can do for an incremental output. It reaches nothing to tell. */
  default Increments increments() {
    return Increments.NONE;
  }

  /**
   * The checkpoint of the version that {@link #describe} last gave. A destination that does not
   * exist has none.
   */
  default Optional<Checkpoint.Stored> checkpoint() throws IOException {
    return Optional.empty();
  }

  /**
   * Has the rows written where no reader sees them. Inputs may still be read meanwhile, so it keeps
   * no lock.
   *
   * @return the number of rows, if it is known
   */
  OptionalLong stage(OutputRows rows) throws IOException;

  /**
   * Does all else that can fail, such as loading, uploading or locking, still unseen. A commit that
   * is known to fail should fail here, before any output of the run is committed.
   */
  default void prepare(CommitRequest request) throws IOException {}

  /**
   * Shows the rows and keeps the state, both in one step. It applies the mode again, since another
   * writer may have come first. Any exception but the one below means that nothing has changed.
   *
   * @throws CommitUnknownException if the destination has changed, or may have
   */
  Result commit(CommitRequest request) throws IOException;

  /**
   * Takes back whatever was not committed, and releases what the sink holds. It is always called
   * last, perhaps twice, and does not fail.
   */
  void abort();

  /** Removes entries of the state. It is called on a new sink, in place of all the above. */
  default void removeState(Set<String> names) throws IOException {}
}
