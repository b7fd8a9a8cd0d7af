package dev.teckel.internal.duckdb.write;

import dev.teckel.model.type.DataType;

/** Values as JSON text. */
public final class JsonText {
  private JsonText() {}

  /** SQL that gives the JSON text of a value, or NULL for NULL. */
  public static String of(String sql, DataType type, boolean omitNullFields) {
    return "to_json(" + sql + ")::VARCHAR";
  }
}
