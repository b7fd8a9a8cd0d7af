package dev.teckel.internal.iceberg.table;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** Iceberg's types as ours, and ours as Iceberg's. */
public final class IcebergTypes {
  private IcebergTypes() {}

  public static StructType.Field ours(Types.NestedField column) {
    return new StructType.Field(column.name(), ours(column.type(), column.name()));
  }

  public static StructType ours(Schema schema) {
    return new StructType(schema.columns().stream().map(IcebergTypes::ours).toList());
  }

  public static List<String> names(Schema schema) {
    return schema.columns().stream().map(Types.NestedField::name).toList();
  }

  private static DataType ours(Type type, String column) {
    return switch (type.typeId()) {
      case BOOLEAN -> SimpleType.BOOLEAN;
      case INTEGER -> SimpleType.INTEGER;
      case LONG -> SimpleType.LONG;
      case FLOAT -> SimpleType.FLOAT;
      case DOUBLE -> SimpleType.DOUBLE;
      case DATE -> SimpleType.DATE;
      case TIME -> SimpleType.TIME;
      case TIMESTAMP -> timestamp(((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO -> timestamp(((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING, UUID -> SimpleType.STRING;
      case BINARY, FIXED -> SimpleType.BINARY;
      case DECIMAL ->
          new DecimalType(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case LIST -> new ArrayType(ours(type.asListType().elementType(), column));
      case MAP ->
          new MapType(
              ours(type.asMapType().keyType(), column), ours(type.asMapType().valueType(), column));
      case STRUCT -> struct(type.asStructType().fields(), column);
      default -> throw Unsupported.inFile(column, "Iceberg's " + type);
    };
  }

  private static DataType timestamp(boolean isInstant) {
    return isInstant ? SimpleType.TIMESTAMP : SimpleType.TIMESTAMP_NTZ;
  }

  private static DataType struct(List<Types.NestedField> fields, String column) {
    if (fields.isEmpty()) {
      throw Unsupported.inFile(column, "a struct without fields");
    }
    if (fields.stream().map(field -> field.name().toLowerCase(Locale.ROOT)).distinct().count()
        < fields.size()) {
      throw Unsupported.inFile(column, "fields whose names differ only in case");
    }
    return TypeTrees.structOf(fields, Types.NestedField::name, field -> ours(field.type(), column));
  }

  /** Refuses the types that an engine's files would not hold as Iceberg has them. */
  public static void requireWritable(Schema schema) {
    Set<Type.TypeID> refused =
        Set.of(
            Type.TypeID.UUID,
            Type.TypeID.FIXED,
            Type.TypeID.TIMESTAMP_NANO,
            Type.TypeID.VARIANT,
            Type.TypeID.GEOMETRY,
            Type.TypeID.GEOGRAPHY,
            Type.TypeID.UNKNOWN);
    for (Types.NestedField column : schema.columns()) {
      Type found = TypeUtil.find(column.type(), part -> refused.contains(part.typeId()));
      if (found != null) {
        throw new Unsupported(
            "the column `"
                + column.name()
                + "` holds Iceberg's "
                + found
                + ", which is not written",
            Unsupported.BY_SPARK);
      }
    }
  }

  /** Whether a field is new among some others, or reads the values that its name had there. */
  public static boolean continues(Type.NestedType before, Types.NestedField field) {
    Type was = before.fieldType(field.name());
    Type type = field.type();
    if (was == null || type.isPrimitiveType()) {
      return was == null || TypeUtil.isPromotionAllowed(was, type.asPrimitiveType());
    }
    return was.typeId() == type.typeId()
        && type.asNestedType().fields().stream()
            .allMatch(part -> continues(was.asNestedType(), part));
  }

  /** New columns, in which everything may be NULL. */
  public static List<Types.NestedField> theirs(StructType schema) {
    List<Types.NestedField> columns =
        schema.fields().stream()
            .map(
                field ->
                    Types.NestedField.optional(0, field.name(), theirs(field.type(), field.name())))
            .toList();
    return TypeUtil.assignFreshIds(
            Types.StructType.of(columns), new AtomicInteger()::incrementAndGet)
        .asStructType()
        .fields();
  }

  private static Type theirs(DataType type, String column) {
    if (type instanceof StructType struct) {
      return Types.StructType.of(
          struct.fields().stream()
              .map(
                  field ->
                      Types.NestedField.optional(0, field.name(), theirs(field.type(), column)))
              .toList());
    }
    if (type instanceof ArrayType array) {
      return Types.ListType.ofOptional(0, theirs(array.element(), column));
    }
    if (type instanceof MapType map) {
      return Types.MapType.ofOptional(0, 0, theirs(map.key(), column), theirs(map.value(), column));
    }
    if (type instanceof DecimalType decimal) {
      return Types.DecimalType.of(decimal.precision(), decimal.scale());
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> Types.BooleanType.get();
      case BYTE, SHORT, INTEGER -> Types.IntegerType.get();
      case LONG -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DATE -> Types.DateType.get();
      case TIME -> Types.TimeType.get();
      case TIMESTAMP -> Types.TimestampType.withZone();
      case TIMESTAMP_NTZ -> Types.TimestampType.withoutZone();
      case BINARY -> Types.BinaryType.get();
      case VARIANT ->
          throw new Unsupported(
              "the column `" + column + "` holds a variant, which is not written to Iceberg",
              "make a string of it with `to_json`");
      default -> Types.StringType.get();
    };
  }
}
