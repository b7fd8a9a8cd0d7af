package dev.teckel.internal.spark.sql;

import dev.teckel.internal.common.Names;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How text and types are written in Spark's SQL. A variant is held as its JSON text, a time or an
 * interval as a count, and a map as an array of entries, since Spark cannot compare its own maps.
 */
public final class SparkSpelling {
  private static final Pattern PLACE = Pattern.compile("\\{([0-9])\\}");

  private SparkSpelling() {}

  public static String literal(String text) {
    return "'"
        + text.replace("\\", "\\\\")
            .replace("'", "\\'")
            .replace("\0", "\\u0000")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + "'";
  }

  public static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String cast(String sql, DataType type) {
    return "CAST(" + sql + " AS " + type(type) + ")";
  }

  /**
   * Puts SQL in the places {@code {0}} to {@code {9}} of a pattern that holds no text of a user.
   */
  public static String fill(String pattern, String... values) {
    return PLACE
        .matcher(pattern)
        .replaceAll(place -> Matcher.quoteReplacement(values[Integer.parseInt(place.group(1))]));
  }

  /** The type in which a value is held. */
  public static String type(DataType type) {
    if (type instanceof DecimalType decimal) {
      return "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
    }
    if (type instanceof ArrayType array) {
      return "ARRAY<" + type(array.element()) + ">";
    }
    if (type instanceof MapType map) {
      return "ARRAY<STRUCT<key: " + type(map.key()) + ", value: " + type(map.value()) + ">>";
    }
    if (type instanceof StructType struct) {
      return structType(struct, SparkSpelling::type);
    }
    return switch ((SimpleType) type) {
      case BOOLEAN, FLOAT, DOUBLE, BINARY, DATE, TIMESTAMP_NTZ -> ((SimpleType) type).name();
      case NULL, STRING, VARIANT -> "STRING";
      case BYTE -> "TINYINT";
      case SHORT -> "SMALLINT";
      case INTEGER, MONTH_INTERVAL -> "INT";
      case LONG, TIME, DAY_INTERVAL, TIME_INTERVAL -> "BIGINT";
      case TIMESTAMP -> "TIMESTAMP_LTZ";
      case MIXED_INTERVAL -> "STRUCT<months: INT, micros: BIGINT>";
    };
  }

  /** A struct type whose fields' types are spelled by the given rule. */
  public static String structType(StructType struct, Function<DataType, String> spell) {
    List<String> names = Names.caseless(struct.names());
    return IntStream.range(0, names.size())
        .mapToObj(i -> identifier(names.get(i)) + ": " + spell.apply(struct.fields().get(i).type()))
        .collect(Collectors.joining(", ", "STRUCT< ", " >"));
  }

  static String field(String value, StructType struct, int position) {
    return "(" + value + ")." + identifier(Names.caseless(struct.names()).get(position));
  }

  /** A struct of the values that are given by position. */
  static String struct(StructType struct, IntFunction<String> value) {
    return struct(struct, UnaryOperator.identity(), value);
  }

  /** The same, for a pattern in which names must be kept verbatim. */
  static String struct(StructType struct, UnaryOperator<String> keep, IntFunction<String> value) {
    List<String> names = Names.caseless(struct.names());
    return IntStream.range(0, names.size())
        .mapToObj(i -> keep.apply(literal(names.get(i))) + ", " + value.apply(i))
        .collect(Collectors.joining(", ", names.isEmpty() ? "struct(" : "named_struct(", ")"));
  }

  /** Evaluates a value once, for a body that names it. */
  static String let(String variable, String value, String body) {
    return "transform(array(" + value + "), " + variable + " -> " + body + ")[0]";
  }
}
