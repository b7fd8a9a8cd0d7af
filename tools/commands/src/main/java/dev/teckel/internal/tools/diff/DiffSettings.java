package dev.teckel.internal.tools.diff;

import java.util.List;

/**
 * How to compare.
 *
 * @param key the columns that pair the rows; without any, whole rows are compared
 * @param tolerance the share of the greater value by which floats and doubles may differ
 * @param examples how many rows of each kind to show
 */
public record DiffSettings(
    List<String> key, List<String> ignored, double tolerance, int examples, boolean showPersonal) {
  public DiffSettings {
    key = List.copyOf(key);
    ignored = List.copyOf(ignored);
  }

  DiffSettings withKey(List<String> columns) {
    return new DiffSettings(columns, ignored, tolerance, examples, showPersonal);
  }

  boolean ignores(String column) {
    return ignored.stream().anyMatch(column::equalsIgnoreCase);
  }
}
