package dev.teckel.internal.tools.diff;

import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What tells one dataset from another. Its examples are masked.
 *
 * @param title what is compared, for people
 * @param exists whether there is an old dataset at all
 */
public record Difference(
    String title, boolean exists, List<ColumnChange> columns, RowChanges rows) {
  /** A column that was added or removed, and so lacks one of the types, or was given another. */
  public record ColumnChange(String name, Optional<DataType> before, Optional<DataType> after) {}

  /**
   * The rows, in the columns that both sides have.
   *
   * @param changedValues how many rows differ in each column, if any does
   */
  public record RowChanges(
      List<String> key,
      long before,
      long after,
      long added,
      long removed,
      long changed,
      Map<String, Long> changedValues,
      Examples examples) {
    long same() {
      return before - removed - changed;
    }
  }

  /** The first rows of each kind, by key. */
  public record Examples(
      List<Map<String, @Nullable Object>> added,
      List<Map<String, @Nullable Object>> removed,
      List<ChangedRow> changed) {}

  /** A row's key, and those of its values that differ. */
  public record ChangedRow(
      Map<String, @Nullable Object> key,
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> after) {}

  public boolean differs() {
    return !exists || !columns.isEmpty() || rows.added + rows.removed + rows.changed > 0;
  }
}
