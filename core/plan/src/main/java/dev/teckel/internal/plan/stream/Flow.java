package dev.teckel.internal.plan.stream;

import dev.teckel.model.diagnostic.Origin;
import java.util.Optional;

/**
 * What is known of a plan that reads a stream.
 *
 * @param grouping the step that groups its rows, if one does
 * @param beyondRows the first step that does more than compute and filter single rows
 * @param query the first {@code sql} step, of which only the engine knows what it does
 * @param size its operators, with those that it reads twice counted twice
 */
record Flow(
    Optional<Origin> grouping, Optional<Origin> beyondRows, Optional<Origin> query, long size) {
  static final Flow SOURCE = new Flow(Optional.empty(), Optional.empty(), Optional.empty(), 1);

  Flow rowWise() {
    return new Flow(grouping, beyondRows, query, size + 1);
  }

  Flow through(Origin step) {
    return new Flow(grouping, beyondRows.or(() -> Optional.of(step)), query, size + 1);
  }

  Flow groupedBy(Origin step) {
    return new Flow(Optional.of(step), beyondRows, query, size).through(step);
  }

  Flow queriedBy(Origin step) {
    return new Flow(grouping, beyondRows, query.or(() -> Optional.of(step)), size).through(step);
  }

  Flow and(Flow other) {
    return new Flow(
        grouping.or(other::grouping),
        beyondRows.or(other::beyondRows),
        query.or(other::query),
        size + other.size);
  }
}
