package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The columns of a Parquet file, which hold our types as they are, and a variant as JSON. */
final class ParquetColumns {
  private ParquetColumns() {}

  static List<Copy.Column> of(List<String> values, StructType fields, Origin origin) {
    List<Copy.Column> columns = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      StructType.Field field = fields.fields().get(i);
      columns.add(
          new Copy.Column(
              field.name(), "CAST(" + values.get(i) + " AS " + stored(field.type(), origin) + ")"));
    }
    return columns;
  }

  private static String stored(DataType type, Origin origin) {
    if (type instanceof ArrayType array) {
      return stored(array.element(), origin) + "[]";
    }
    if (type instanceof MapType map) {
      return "MAP(" + stored(map.key(), origin) + ", " + stored(map.value(), origin) + ")";
    }
    if (type instanceof StructType struct) {
      if (struct.fields().isEmpty()) {
        throw unsupported(origin, "a struct without fields", "drop it, or write JSON");
      }
      requireNames(struct.names(), "field", origin);
      return struct.fields().stream()
          .map(field -> SqlQuoting.identifier(field.name()) + " " + stored(field.type(), origin))
          .collect(Collectors.joining(", ", "STRUCT(", ")"));
    }
    return type == SimpleType.VARIANT ? "JSON" : PhysicalTypes.of(type);
  }

  /** Refuses names that DuckDB would change without a word. */
  static void requireNames(List<String> names, String kind, Origin origin) {
    Map<String, String> seen = new HashMap<>();
    for (String name : names) {
      if (name.isEmpty() || name.indexOf(0) >= 0) {
        throw unsupported(
            origin,
            "a " + kind + " whose name " + (name.isEmpty() ? "is empty" : "holds a NUL character"),
            "rename it, or write JSON");
      }
      String earlier = seen.put(name.toLowerCase(Locale.ROOT), name);
      if (earlier != null) {
        throw OutputProblems.invalid(
            origin,
            ErrorCode.DUPLICATE_COLUMN,
            "has the "
                + kind
                + "s `"
                + earlier
                + "` and `"
                + name
                + "`, which its format cannot tell apart",
            "rename one of them");
      }
    }
  }

  private static TeckelException unsupported(Origin origin, String what, String remedy) {
    return OutputProblems.failed(
        origin, ErrorCode.UNSUPPORTED, "has " + what + ", which its format cannot hold", remedy);
  }
}
