package dev.teckel.spi;

import java.util.Arrays;
import java.util.Optional;

/**
 * What a column may hold in some rows, such as those of one file. A bound is a value as in {@link
 * Condition}; one of another class than the condition's tells nothing.
 *
 * @param hasNulls false only if none of the rows is NULL
 * @param hasValues false only if all of them are
 */
public record ColumnBounds(
    Optional<Object> least, Optional<Object> greatest, boolean hasNulls, boolean hasValues) {
  public static final ColumnBounds UNKNOWN =
      new ColumnBounds(Optional.empty(), Optional.empty(), true, true);

  /** Those of rows that all have this value, or are all NULL. */
  public static ColumnBounds of(Optional<Object> value) {
    return new ColumnBounds(value, value, value.isEmpty(), value.isPresent());
  }

  boolean mayBeBelow(Object value, boolean orEqual) {
    return hasValues && least.flatMap(bound -> order(bound, value)).orElse(-1) < (orEqual ? 1 : 0);
  }

  boolean mayBeAbove(Object value, boolean orEqual) {
    return hasValues
        && greatest.flatMap(bound -> order(value, bound)).orElse(-1) < (orEqual ? 1 : 0);
  }

  @SuppressWarnings("unchecked") // Both are of one class.
  private static Optional<Integer> order(Object first, Object second) {
    if (first instanceof String a && second instanceof String b) {
      return Optional.of(Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray()));
    }
    if (first instanceof Double a && second instanceof Double b) {
      return Optional.of(Double.compare(a + 0.0, b + 0.0));
    }
    return first.getClass() == second.getClass() && first instanceof Comparable<?>
        ? Optional.of(((Comparable<Object>) first).compareTo(second))
        : Optional.empty();
  }
}
