package dev.teckel.internal.connector;

import dev.teckel.model.InputSource;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The connector of a format whose tables keep the files of their old versions. */
public interface Vacuuming {
  /**
   * What a vacuum has found.
   *
   * @param files the size of each that it removes, by its name in the table
   * @param retention the one that it went by
   */
  record Outcome(Map<String, Long> files, Duration retention) {}

  /**
   * Removes the files that no version of the last while needs.
   *
   * @param retention that while, in place of the table's own
   * @param dryRun whether they are only to be found
   */
  Outcome vacuum(InputSource table, Optional<Duration> retention, boolean dryRun);
}
