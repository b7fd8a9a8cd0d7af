package dev.teckel.spi;

import dev.teckel.internal.common.Copies;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a commit depends on, and what it keeps beside the rows.
 *
 * @param versionRead the destination's {@linkplain Sink.Status#version version}, if the rows were
 *     computed from what it held. The commit fails if it has another by now.
 * @param state small entries to add to the destination's, or to replace there. Names hold only
 *     lower-case letters, digits and hyphens. It is empty for a destination that keeps none.
 * @param checkpoint what takes the place of the destination's, even if no row changes. Without one
 *     the old one stays, unless all the rows are replaced.
 * @param removedPieces the keys of the {@link Pieces} that an append removes, even if it adds no
 *     row
 */
public record CommitRequest(
    Optional<String> versionRead,
    Map<String, String> state,
    Optional<Checkpoint> checkpoint,
    Set<String> removedPieces) {
  /**
   * How the names start under which a run notes that it has committed. It removes them when it
   * ends, so a run that finds one knows what a killed run had done.
   */
  public static final String RECEIPT = "run-";

  public CommitRequest {
    state = Copies.ordered(state);
    removedPieces = Set.copyOf(removedPieces);
  }

  public CommitRequest(Optional<String> versionRead, Map<String, String> state) {
    this(versionRead, state, Optional.empty(), Set.of());
  }

  /** Whether the run read the destination, and that has changed since. */
  public boolean conflictsWith(String currentVersion) {
    return versionRead.isPresent() && !versionRead.get().equals(currentVersion);
  }

  /** Whether the state holds nothing that later runs need for their rows. */
  public boolean hasOnlyReceipts() {
    return checkpoint.isEmpty()
        && state.keySet().stream().allMatch(name -> name.startsWith(RECEIPT));
  }
}
