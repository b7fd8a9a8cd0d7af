package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.SHORT;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Types, constants and names in DataFusion's SQL. */
final class DataFusionSpelling {
  private static final Pattern PLAIN_FIELD = Pattern.compile("[^\"\\\\#][^\"\\\\]*");

  private DataFusionSpelling() {}

  static String string(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  static String cast(String sql, DataType type) {
    return "arrow_cast(" + sql + ", " + type(type) + ")";
  }

  /**
   * Arrow's name for a type, as a literal. A string of its own is a view, which has no limit on a
   * batch's size.
   */
  static String type(DataType type) {
    DataType physical = WireTypes.physical(type);
    return string(physical == STRING ? "Utf8View" : arrow(physical));
  }

  private static String arrow(DataType type) {
    if (type instanceof DecimalType decimal) {
      return "Decimal128(" + decimal.precision() + ", " + decimal.scale() + ")";
    }
    if (type instanceof ArrayType array) {
      return "List(" + arrow(array.element()) + ")";
    }
    if (type instanceof MapType map) {
      return "Map(\"entries\": non-null Struct(\"key\": non-null "
          + arrow(map.key())
          + ", \"value\": "
          + arrow(map.value())
          + "), unsorted)";
    }
    if (type instanceof StructType struct) {
      List<String> names = fieldNames(struct);
      StringJoiner fields =
          new StringJoiner(", ", "Struct(", ")").setEmptyValue("Struct(\"#\": Boolean)");
      IntStream.range(0, names.size())
          .forEach(
              i -> fields.add("\"" + names.get(i) + "\": " + arrow(struct.fields().get(i).type())));
      return fields.toString();
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> "Boolean";
      case BYTE, SHORT, INTEGER, LONG -> "Int" + Scalars.bits(type);
      case FLOAT -> "Float32";
      case DOUBLE -> "Float64";
      case BINARY -> "Binary";
      case DATE -> "Date32";
      case TIMESTAMP -> "Timestamp(us, \"UTC\")";
      case TIMESTAMP_NTZ -> "Timestamp(us)";
      case TIME -> "Time64(us)";
      default -> "Utf8";
    };
  }

  /** A field goes by its position where Arrow's notation cannot hold its name. */
  static List<String> fieldNames(StructType struct) {
    List<String> names = new ArrayList<>();
    for (String name : struct.names()) {
      names.add(
          PLAIN_FIELD.matcher(name).matches() && !names.contains(name) ? name : "#" + names.size());
    }
    return names;
  }

  static String constant(Scalar.Constant constant) {
    Object value = constant.value();
    DataType type = WireTypes.physical(constant.type());
    if (value == null) {
      return cast("NULL", type);
    }
    if (type == STRING) {
      return string(value.toString());
    }
    if (type == BINARY) {
      return "decode(" + string(value.toString()) + ", 'hex')";
    }
    if (type.isFloating()) {
      return cast(string(Double.toString(((Number) value).doubleValue())), type);
    }
    if (type instanceof DecimalType) {
      return cast(string(new BigDecimal(value.toString()).toPlainString()), type);
    }
    if (value instanceof Boolean) {
      return value.toString();
    }
    if (value instanceof LocalDate date) {
      return cast(cast(whole(date.toEpochDay()), INTEGER), type);
    }
    if (value instanceof Long number) {
      return type == LONG ? whole(number) : cast(whole(number), type);
    }
    Instant instant =
        value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
    return cast(whole(instant.getEpochSecond() * Times.SECOND + instant.getNano() / 1000), type);
  }

  private static String whole(long number) {
    return number < 0 ? "(" + number + ")" : Long.toString(number);
  }

  /** Evaluates a value once, for a body that has it as a variable. */
  static String let(String variable, String value, String body) {
    return "array_element(array_transform(make_array("
        + value
        + "), "
        + variable
        + " -> "
        + body
        + "), 1)";
  }

  /** Makes a NaN the one without a sign, which Arrow puts above every number. */
  static String oneNan(String sql, DataType type) {
    return "nanvl(" + sql + ", " + cast("'NaN'", type) + ")";
  }

  /**
   * A value that Arrow orders as the plan orders the given one: the zeros are equal, and inside an
   * array or struct NULL comes last.
   */
  static String key(String sql, DataType type) {
    if (type.isFloating()) {
      return "(" + sql + " + " + cast("0", type) + ")";
    }
    if (type instanceof ArrayType array) {
      String element = "k" + type.toString().length();
      return "array_transform("
          + sql
          + ", "
          + element
          + " -> "
          + last(element, array.element())
          + ")";
    }
    if (type instanceof StructType struct && !struct.fields().isEmpty()) {
      List<String> names = fieldNames(struct);
      return IntStream.range(0, names.size())
          .mapToObj(
              i ->
                  last(
                      "get_field(" + sql + ", " + string(names.get(i)) + ")",
                      struct.fields().get(i).type()))
          .collect(
              Collectors.joining(", ", "CASE WHEN " + sql + " IS NOT NULL THEN struct(", ") END"));
    }
    return sql;
  }

  private static String last(String sql, DataType type) {
    return "named_struct('absent', " + sql + " IS NULL, 'value', " + key(sql, type) + ")";
  }
}
