package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * SQL that rebuilds a nested value from its converted parts. The depth keeps the names of lambdas
 * apart.
 */
final class DuckDbNested {
  private DuckDbNested() {}

  static String list(String sql, int depth, UnaryOperator<String> element) {
    String name = "element" + depth;
    return "list_transform(" + sql + ", lambda " + name + ": " + element.apply(name) + ")";
  }

  static String map(String sql, int depth, UnaryOperator<String> key, UnaryOperator<String> value) {
    return "map_from_entries("
        + list(
            "map_entries(" + sql + ")",
            depth,
            entry ->
                "struct_pack(k := "
                    + key.apply(field(entry, 0))
                    + ", v := "
                    + value.apply(field(entry, 1))
                    + ")")
        + ")";
  }

  static String struct(String sql, StructType target, IntFunction<String> field) {
    List<String> names = PhysicalTypes.fieldNames(target);
    StringJoiner fields =
        new StringJoiner(", ", "struct_pack(", ")")
            .setEmptyValue("CAST(row(NULL) AS " + PhysicalTypes.of(target) + ")");
    for (int i = 0; i < names.size(); i++) {
      fields.add(SqlQuoting.identifier(names.get(i)) + " := " + field.apply(i));
    }
    return unlessNull(sql, fields.toString());
  }

  static String field(String sql, int position) {
    return "struct_extract_at(" + sql + ", " + (position + 1) + ")";
  }

  static String unlessNull(String sql, String value) {
    return "CASE WHEN " + sql + " IS NOT NULL THEN " + value + " END";
  }
}
