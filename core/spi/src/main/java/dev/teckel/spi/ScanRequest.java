package dev.teckel.spi;

import java.util.List;
import java.util.OptionalLong;

/**
 * What a run needs of a source.
 *
 * @param columns in the order of the schema, and at least one; those of the predicate among them
 * @param predicate rows for which it is not true may be left out
 * @param limit matching rows after so many may be left out
 */
public record ScanRequest(List<String> columns, Condition predicate, OptionalLong limit) {
  public ScanRequest {
    columns = List.copyOf(columns);
  }
}
