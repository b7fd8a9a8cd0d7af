package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.fill;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Inside an array or struct a NULL is above every value, where Spark takes it to be below. */
final class NestedOrder {
  private NestedOrder() {}

  static boolean matters(DataType type) {
    return type instanceof ArrayType || type instanceof StructType;
  }

  /** A value that Spark orders as the given one is to be ordered. It is NULL if that is. */
  static String key(String value, DataType type) {
    return key(value, type, UnaryOperator.identity(), 0);
  }

  /** As {@link #key(String, DataType)}, for a pattern in which names must be kept verbatim. */
  static String key(String value, DataType type, UnaryOperator<String> keep) {
    return key(value, type, keep, 0);
  }

  private static String key(String value, DataType type, UnaryOperator<String> keep, int depth) {
    String whole = "nested" + depth;
    if (type instanceof ArrayType array) {
      return "transform("
          + value
          + ", "
          + whole
          + " -> "
          + keep.apply(part(whole, array.element(), depth))
          + ")";
    }
    if (type instanceof StructType struct) {
      String fields =
          IntStream.range(0, struct.fields().size())
              .mapToObj(
                  i ->
                      part(
                          SparkSpelling.field(whole, struct, i),
                          struct.fields().get(i).type(),
                          depth))
              .collect(Collectors.joining(", "));
      return SparkSpelling.let(
          whole, value, keep.apply(fill("IF({0} IS NOT NULL, struct({1}), NULL)", whole, fields)));
    }
    return value;
  }

  private static String part(String value, DataType type, int depth) {
    return fill(
        "named_struct('n', {0} IS NULL, 'k', {1})",
        value, key(value, type, UnaryOperator.identity(), depth + 1));
  }
}
