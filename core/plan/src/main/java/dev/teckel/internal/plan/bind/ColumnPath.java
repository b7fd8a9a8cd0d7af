package dev.teckel.internal.plan.bind;

import java.util.List;

/** A column, and the fields that a dotted name goes on to ask of it. */
public record ColumnPath(Column column, List<String> fields) {
  public static ColumnPath of(Column column) {
    return new ColumnPath(column, List.of());
  }

  /** The column that so many of a name's parts have led to. */
  public static ColumnPath after(int used, List<String> parts, Column column) {
    return new ColumnPath(column, parts.subList(used, parts.size()));
  }
}
