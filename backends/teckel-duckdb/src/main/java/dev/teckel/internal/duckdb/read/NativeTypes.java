package dev.teckel.internal.duckdb.read;

import dev.teckel.model.type.DataType;
import java.util.Optional;

/** Maps DuckDB's types to ours. */
public final class NativeTypes {
  private NativeTypes() {}

  public static Optional<DataType> typeOf(String duckDbType) {
    return Optional.empty();
  }

  public static String conform(String sql, String duckDbType) {
    return sql;
  }
}
