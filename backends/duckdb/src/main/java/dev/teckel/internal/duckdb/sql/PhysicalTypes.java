package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.StringJoiner;

/**
 * How DuckDB holds each of our types. A variant is its JSON text. An interval is a count of months
 * or of microseconds, or a struct of both, so that it means the same on every engine.
 */
public final class PhysicalTypes {
  private PhysicalTypes() {}

  public static String of(DataType type) {
    if (type instanceof DecimalType decimal) {
      return "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
    }
    if (type instanceof ArrayType array) {
      return of(array.element()) + "[]";
    }
    if (type instanceof MapType map) {
      return "MAP(" + of(map.key()) + ", " + of(map.value()) + ")";
    }
    if (type instanceof StructType struct) {
      return struct(struct);
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> "BOOLEAN";
      case BYTE -> "TINYINT";
      case SHORT -> "SMALLINT";
      case INTEGER, MONTH_INTERVAL -> "INTEGER";
      case LONG, DAY_INTERVAL, TIME_INTERVAL -> "BIGINT";
      case FLOAT -> "FLOAT";
      case DOUBLE -> "DOUBLE";
      case NULL, STRING, VARIANT -> "VARCHAR";
      case BINARY -> "BLOB";
      case DATE -> "DATE";
      case TIMESTAMP_NTZ -> "TIMESTAMP";
      case TIMESTAMP -> "TIMESTAMPTZ";
      case TIME -> "TIME";
      case MIXED_INTERVAL -> "STRUCT(months INTEGER, micros BIGINT)";
    };
  }

  /**
   * The names of a struct's fields in DuckDB, which ignores case and takes no empty name. They are
   * the struct's own wherever that works.
   */
  public static List<String> fieldNames(StructType struct) {
    return Names.caseless(struct.names());
  }

  /** DuckDB has no struct without fields, so ours holds one that is always NULL. */
  private static String struct(StructType struct) {
    if (struct.fields().isEmpty()) {
      return "STRUCT(\"#\" BOOLEAN)";
    }
    List<String> names = fieldNames(struct);
    StringJoiner fields = new StringJoiner(", ", "STRUCT(", ")");
    for (int i = 0; i < names.size(); i++) {
      fields.add(SqlQuoting.identifier(names.get(i)) + " " + of(struct.fields().get(i).type()));
    }
    return fields.toString();
  }
}
