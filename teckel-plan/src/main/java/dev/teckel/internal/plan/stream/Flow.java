package dev.teckel.internal.plan.stream;

import dev.teckel.model.diagnostic.Origin;
import java.util.Optional;

/**
 * What is known of a plan that reads a stream.
 *
 * @param grouping the step that groups its rows, if one does
 * @param beyondRows the first step that does more than compute and filter single rows
 * @param size its operators, with those that it reads twice counted twice
 */
record Flow(Optional<Origin> grouping, Optional<Origin> beyondRows, long size) {
  static final Flow SOURCE = new Flow(Optional.empty(), Optional.empty(), 1);

  Flow rowWise() {
    return new Flow(grouping, beyondRows, size + 1);
  }

  Flow through(Origin step) {
    return new Flow(grouping, beyondRows.or(() -> Optional.of(step)), size + 1);
  }

  Flow groupedBy(Origin step) {
    return new Flow(Optional.of(step), beyondRows, size).through(step);
  }

  Flow and(Flow other) {
    return new Flow(
        grouping.or(other::grouping), beyondRows.or(other::beyondRows), size + other.size);
  }
}
