package dev.teckel.internal.delta.table;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Delta's types as ours, and ours as Delta's. */
public final class DeltaTypes {
  private static final Map<SimpleType, io.delta.kernel.types.DataType> SIMPLE =
      Map.ofEntries(
          Map.entry(SimpleType.BOOLEAN, BooleanType.BOOLEAN),
          Map.entry(SimpleType.BYTE, ByteType.BYTE),
          Map.entry(SimpleType.SHORT, ShortType.SHORT),
          Map.entry(SimpleType.INTEGER, IntegerType.INTEGER),
          Map.entry(SimpleType.LONG, LongType.LONG),
          Map.entry(SimpleType.FLOAT, FloatType.FLOAT),
          Map.entry(SimpleType.DOUBLE, DoubleType.DOUBLE),
          Map.entry(SimpleType.STRING, StringType.STRING),
          Map.entry(SimpleType.BINARY, BinaryType.BINARY),
          Map.entry(SimpleType.DATE, DateType.DATE),
          Map.entry(SimpleType.TIMESTAMP, TimestampType.TIMESTAMP),
          Map.entry(SimpleType.TIMESTAMP_NTZ, TimestampNTZType.TIMESTAMP_NTZ));

  /** Only a table with column mapping may have these in a name. */
  private static final Pattern FORBIDDEN = Pattern.compile("[ ,;{}()\n\t=]");

  private DeltaTypes() {}

  public static StructType.Field ours(StructField column) {
    return new StructType.Field(column.getName(), ours(column.getDataType(), column.getName()));
  }

  private static DataType ours(io.delta.kernel.types.DataType type, String column) {
    if (type instanceof io.delta.kernel.types.StructType struct && struct.length() > 0) {
      return TypeTrees.structOf(
          struct.fields(), StructField::getName, field -> ours(field.getDataType(), column));
    }
    if (type instanceof io.delta.kernel.types.ArrayType array) {
      return new ArrayType(ours(array.getElementType(), column));
    }
    if (type instanceof io.delta.kernel.types.MapType map) {
      return new MapType(ours(map.getKeyType(), column), ours(map.getValueType(), column));
    }
    if (type instanceof io.delta.kernel.types.DecimalType decimal) {
      return new DecimalType(decimal.getPrecision(), decimal.getScale());
    }
    // By class, so that a string with a collation is a string too.
    return SIMPLE.entrySet().stream()
        .filter(pair -> pair.getValue().getClass() == type.getClass())
        .<DataType>map(Map.Entry::getKey)
        .findAny()
        .orElseThrow(
            () ->
                new Unsupported(
                    "the column `"
                        + column
                        + "` holds Delta's "
                        + type
                        + ", which is not supported",
                    "to read the other columns, declare them in `schema`"));
  }

  /** The schema of a new table, in which everything may be NULL. */
  public static io.delta.kernel.types.StructType theirs(StructType schema) {
    return struct(schema, Optional.empty());
  }

  private static io.delta.kernel.types.StructType struct(
      StructType struct, Optional<String> column) {
    List<StructField> fields = new ArrayList<>();
    for (StructType.Field field : struct.fields()) {
      if (FORBIDDEN.matcher(field.name()).find()) {
        throw new Unsupported(
            "`" + field.name() + "` is not a name that Delta allows",
            "rename it without spaces, tabs, line breaks and `,;{}()=`");
      }
      fields.add(
          new StructField(field.name(), theirs(field.type(), column.orElse(field.name())), true));
    }
    return new io.delta.kernel.types.StructType(fields);
  }

  private static io.delta.kernel.types.DataType theirs(DataType type, String column) {
    if (type instanceof StructType struct) {
      return struct(struct, Optional.of(column));
    }
    if (type instanceof ArrayType array) {
      return new io.delta.kernel.types.ArrayType(theirs(array.element(), column), true);
    }
    if (type instanceof MapType map) {
      return new io.delta.kernel.types.MapType(
          theirs(map.key(), column), theirs(map.value(), column), true);
    }
    if (type instanceof DecimalType decimal) {
      return new io.delta.kernel.types.DecimalType(decimal.precision(), decimal.scale());
    }
    io.delta.kernel.types.DataType simple =
        SIMPLE.get(type == SimpleType.NULL ? SimpleType.STRING : (SimpleType) type);
    if (simple == null) {
      throw new Unsupported(
          "the column `" + column + "` holds a " + type + ", which is not written to Delta",
          type == SimpleType.VARIANT ? "make a string of it with `to_json`" : "cast it to string");
    }
    return simple;
  }
}
