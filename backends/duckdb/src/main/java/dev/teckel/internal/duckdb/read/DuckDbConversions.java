package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;

/** SQL that takes a value from the type that a file holds to the type of its column. */
final class DuckDbConversions {
  private DuckDbConversions() {}

  /**
   * Widens a value in physical form. Struct fields are matched by name, and a string becomes binary
   * as Base64.
   */
  static String convert(String sql, DataType from, DataType to) {
    return convert(sql, from, to, false, 0);
  }

  /**
   * The same for values without an infinite timestamp, which is given its zone without a cast. That
   * would consult the calendar for each value, and take as long as the whole scan. DuckDB 2.0.0
   * also looks through a cast to the statistics of an INT96, which may be in the order of its bytes
   * (agreement/duckdb-functions).
   */
  static String convertFinite(String sql, DataType from, DataType to) {
    return convert(sql, from, to, true, 0);
  }

  private static String convert(String sql, DataType from, DataType to, boolean finite, int depth) {
    if (from.equals(to)) {
      return sql;
    }
    if (from instanceof ArrayType x && to instanceof ArrayType y) {
      return DuckDbNested.list(
          sql, depth, element -> convert(element, x.element(), y.element(), finite, depth + 1));
    }
    if (from instanceof MapType x && to instanceof MapType y) {
      return DuckDbNested.map(
          sql,
          depth,
          key -> convert(key, x.key(), y.key(), finite, depth + 1),
          value -> convert(value, x.value(), y.value(), finite, depth + 1));
    }
    if (from instanceof StructType x && to instanceof StructType y) {
      return DuckDbNested.struct(
          sql,
          y,
          i -> {
            StructType.Field field = y.fields().get(i);
            List<Integer> matches = Names.matches(field.name(), x.names());
            return matches.isEmpty()
                ? nullOf(field.type())
                : convert(
                    DuckDbNested.field(sql, matches.get(0)),
                    x.fields().get(matches.get(0)).type(),
                    field.type(),
                    finite,
                    depth);
          });
    }
    if (finite && from == SimpleType.TIMESTAMP_NTZ && to == SimpleType.TIMESTAMP) {
      return "make_timestamptz(epoch_us(" + sql + "))";
    }
    if (from == SimpleType.STRING && to == SimpleType.BINARY) {
      return "from_base64(" + sql + ")";
    }
    return from == SimpleType.NULL
        ? nullOf(to)
        : "CAST(" + sql + " AS " + PhysicalTypes.of(to) + ")";
  }

  static String nullOf(DataType type) {
    return "CAST(NULL AS " + PhysicalTypes.of(type) + ")";
  }

  /** What to read a type as from text, where DuckDB would not take binary for Base64. */
  static DataType asText(DataType type) {
    return TypeTrees.withLeaves(type, leaf -> leaf == SimpleType.BINARY ? SimpleType.STRING : leaf);
  }
}
