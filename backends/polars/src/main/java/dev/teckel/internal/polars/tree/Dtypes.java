package dev.teckel.internal.polars.tree;

import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.BYTE;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.SHORT;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How Polars holds each of our types while a query runs. The fields of a struct go by position,
 * since Polars takes some names for patterns, and a map is a list of its entries.
 */
public final class Dtypes {
  public static final Tree INT32 = pl("Int32");
  public static final Tree INT64 = pl("Int64");
  public static final Tree INT128 = pl("Int128");
  public static final Tree FLOAT64 = pl("Float64");
  public static final Tree TEXT = pl("String");

  private Dtypes() {}

  public static Tree of(DataType type) {
    if (type instanceof DecimalType decimal) {
      return pl("Decimal", decimal.precision(), decimal.scale());
    }
    if (type instanceof ArrayType array) {
      return pl("List", of(array.element()));
    }
    if (type instanceof MapType map) {
      return pl("List", struct(List.of(map.key(), map.value())));
    }
    if (type instanceof StructType struct) {
      return struct(fields(struct));
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> pl("Boolean");
      case BYTE -> pl("Int8");
      case SHORT -> pl("Int16");
      case INTEGER, MONTH_INTERVAL -> INT32;
      case LONG, DAY_INTERVAL, TIME_INTERVAL -> INT64;
      case FLOAT -> pl("Float32");
      case DOUBLE -> FLOAT64;
      case NULL, STRING, VARIANT -> TEXT;
      case BINARY -> pl("Binary");
      case DATE -> pl("Date");
      case TIMESTAMP_NTZ -> pl("Datetime", "us");
      case TIMESTAMP -> pl("Datetime", "us", "UTC");
      case TIME -> pl("Time");
      case MIXED_INTERVAL -> struct(List.of(INTEGER, LONG));
    };
  }

  /** The name of a struct's field. */
  public static String field(int position) {
    return "f" + position;
  }

  public static List<DataType> fields(StructType struct) {
    return TypeTrees.parts(struct);
  }

  public static boolean isNested(DataType type) {
    return type == MIXED_INTERVAL || TypeTrees.isNested(type);
  }

  private static Tree struct(List<DataType> fields) {
    return pl(
        "Struct",
        IntStream.range(0, fields.size())
            .mapToObj(i -> pl("Field", field(i), of(fields.get(i))))
            .toList());
  }
}
