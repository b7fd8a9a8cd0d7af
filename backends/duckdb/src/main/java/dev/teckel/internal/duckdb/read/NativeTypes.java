package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Maps the types that DuckDB finds in Parquet files, or gives to the result of a query, to ours.
 */
public final class NativeTypes {
  private NativeTypes() {}

  /**
   * Our type for one as {@code DESCRIBE} prints it; nothing if we have none that holds its values.
   */
  public static Optional<DataType> typeOf(String duckDbType) {
    return NativeType.parse(duckDbType).flatMap(NativeTypes::typeOf);
  }

  /**
   * An expression of a type that {@link #typeOf} knows, converted to the physical form of our type.
   * It is unchanged if it already has that form.
   */
  public static String conform(String sql, String duckDbType) {
    return conform(sql, NativeType.parse(duckDbType).orElseThrow(), 0);
  }

  private static Optional<DataType> typeOf(NativeType type) {
    return switch (type.name()) {
      case "LIST" -> typeOf(type.member(0)).map(ArrayType::new);
      case "MAP" ->
          typeOf(type.member(0))
              .flatMap(key -> typeOf(type.member(1)).map(value -> new MapType(key, value)));
      case "STRUCT", "TUPLE" -> struct(type);
      case "DECIMAL" -> Optional.of(new DecimalType(type.numbers().get(0), type.numbers().get(1)));
      default -> Optional.ofNullable(simple(type.name()));
    };
  }

  private static @Nullable DataType simple(String name) {
    return switch (name) {
      case "NULL" -> SimpleType.NULL;
      case "BOOLEAN" -> SimpleType.BOOLEAN;
      case "TINYINT" -> SimpleType.BYTE;
      case "SMALLINT", "UTINYINT" -> SimpleType.SHORT;
      case "INTEGER", "USMALLINT" -> SimpleType.INTEGER;
      // HUGEINT is what DuckDB's sum of whole numbers gives, where ours gives a long.
      case "BIGINT", "UINTEGER", "HUGEINT" -> SimpleType.LONG;
      case "UBIGINT" -> new DecimalType(20, 0);
      case "UHUGEINT", "BIGNUM" -> new DecimalType(DecimalType.MAX_PRECISION, 0);
      case "FLOAT" -> SimpleType.FLOAT;
      case "DOUBLE" -> SimpleType.DOUBLE;
      case "VARCHAR", "UUID", "ENUM", "BIT", "TYPE", "UNION" -> SimpleType.STRING;
      case "BLOB", "GEOMETRY" -> SimpleType.BINARY;
      case "DATE" -> SimpleType.DATE;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> SimpleType.TIMESTAMP_NTZ;
      case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ", "TIMESTAMPTZ_NS" -> SimpleType.TIMESTAMP;
      case "TIME", "TIME_NS", "TIME WITH TIME ZONE" -> SimpleType.TIME;
      case "JSON", "VARIANT" -> SimpleType.VARIANT;
      case "INTERVAL" -> SimpleType.MIXED_INTERVAL;
      default -> null;
    };
  }

  private static Optional<DataType> struct(NativeType type) {
    List<StructType.Field> fields = new ArrayList<>();
    for (NativeType.Member member : type.members()) {
      typeOf(member.type())
          .ifPresent(known -> fields.add(new StructType.Field(member.name(), known)));
    }
    return fields.size() == type.members().size()
        ? Optional.of(new StructType(fields))
        : Optional.empty();
  }

  private static String conform(String sql, NativeType type, int depth) {
    DataType target = typeOf(type).orElseThrow();
    if (isPhysical(type)) {
      return sql;
    }
    return switch (type.name()) {
      case "LIST" ->
          DuckDbNested.list(sql, depth, element -> conform(element, type.member(0), depth + 1));
      case "MAP" ->
          DuckDbNested.map(
              sql,
              depth,
              key -> conform(key, type.member(0), depth + 1),
              value -> conform(value, type.member(1), depth + 1));
      case "STRUCT", "TUPLE" ->
          DuckDbNested.struct(
              sql,
              (StructType) target,
              i -> conform(DuckDbNested.field(sql, i), type.member(i), depth));
      case "VARIANT" -> "CAST(CAST(" + sql + " AS JSON) AS VARCHAR)";
      case "TIME WITH TIME ZONE" -> "CAST(timezone('UTC', " + sql + ") AS TIME)";
      case "INTERVAL" -> interval(sql);
      case "GEOMETRY" -> "st_aswkb(" + sql + ")";
      case "TIMESTAMP_NS", "TIMESTAMPTZ_NS", "TIME_NS" -> cut(sql, target);
      case "BIGNUM" -> "CAST(CAST(" + sql + " AS VARCHAR) AS " + PhysicalTypes.of(target) + ")";
      default -> "CAST(" + sql + " AS " + PhysicalTypes.of(target) + ")";
    };
  }

  private static boolean isPhysical(NativeType type) {
    DataType target = typeOf(type).orElseThrow();
    return switch (type.name()) {
      case "DECIMAL", "TIMESTAMP WITH TIME ZONE" -> true;
      case "LIST", "MAP" -> type.members().stream().allMatch(member -> isPhysical(member.type()));
      case "STRUCT" ->
          !type.members().isEmpty()
              && PhysicalTypes.fieldNames((StructType) target).equals(((StructType) target).names())
              && type.members().stream().allMatch(member -> isPhysical(member.type()));
      default -> PhysicalTypes.of(target).equals(type.name());
    };
  }

  /** DuckDB 2.0 rounds nanoseconds, which can move a time into the next day. */
  private static String cut(String sql, DataType target) {
    String rest = "epoch_ns(" + sql + ") % 1000";
    return "(CAST("
        + sql
        + " AS "
        + PhysicalTypes.of(target)
        + ") - to_microseconds(CASE WHEN "
        + rest
        + " >= 500 OR "
        + rest
        + " BETWEEN -499 AND -1 THEN 1 ELSE 0 END))";
  }

  private static String interval(String sql) {
    String months = "CAST(year(" + sql + ") * 12 + month(" + sql + ") AS INTEGER)";
    String micros =
        "((day("
            + sql
            + ") * 24 + hour("
            + sql
            + ")) * 60 + minute("
            + sql
            + ")) * 60000000 + microsecond("
            + sql
            + ")";
    return DuckDbNested.unlessNull(
        sql, "struct_pack(months := " + months + ", micros := " + micros + ")");
  }
}
