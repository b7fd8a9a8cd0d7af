package dev.teckel.spi;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What a run needs of a source.
 *
 * @param columns in the order of the schema, and at least one; those of the predicate among them
 * @param predicate rows for which it is not true may be left out
 * @param limit matching rows after so many may be left out
 * @param parts the names of the only {@linkplain TableSource#parts parts} to give
 */
public record ScanRequest(
    List<String> columns, Condition predicate, OptionalLong limit, Optional<Set<String>> parts) {
  public ScanRequest {
    columns = List.copyOf(columns);
  }

  public ScanRequest(List<String> columns, Condition predicate, OptionalLong limit) {
    this(columns, predicate, limit, Optional.empty());
  }

  /** Whether a part is among those to give. */
  public boolean wants(String part) {
    return parts.map(names -> names.contains(part)).orElse(true);
  }
}
