package dev.teckel.internal.tools.lineage;

import dev.teckel.internal.engine.json.Json;

/** A column at the other end of a dependency. */
public record Link(ColumnRef column, Role role) {
  public Json json() {
    return Json.object()
        .with("asset", column.asset())
        .with("column", column.column())
        .with("role", role);
  }
}
