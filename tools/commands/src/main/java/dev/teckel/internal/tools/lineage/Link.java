package dev.teckel.internal.tools.lineage;

import dev.teckel.internal.runtime.json.JsonWriter;

/** A column at the other end of a dependency. */
public record Link(ColumnRef column, Role role) {
  public JsonWriter json() {
    return JsonWriter.object()
        .with("asset", column.asset())
        .with("column", column.column())
        .with("role", role);
  }
}
