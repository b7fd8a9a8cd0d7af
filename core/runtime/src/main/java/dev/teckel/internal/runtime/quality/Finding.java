package dev.teckel.internal.runtime.quality;

import java.util.List;
import java.util.Optional;

/**
 * What the data showed.
 *
 * @param problem what is wrong, if the check is not met
 * @param tally present for the checks that count rows
 */
record Finding(Optional<String> problem, Optional<Object> observed, Optional<Tally> tally) {
  /** How many of the rows that a check looked at failed it. */
  record Tally(long failing, long considered) {
    /** The share that passed, which is 1 of no rows. */
    double fraction() {
      return considered == 0 ? 1 : (double) (considered - failing) / considered;
    }

    double failingPercent() {
      return considered == 0 ? 0 : 100.0 * failing / considered;
    }

    @Override
    public String toString() {
      return failing + " of " + considered + (considered == 1 ? " row" : " rows");
    }
  }

  /** The finding of a check of the whole asset, which is met if there is no problem. */
  static Finding of(List<String> problems, Optional<Object> observed) {
    return new Finding(
        problems.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", problems)),
        observed,
        Optional.empty());
  }
}
