package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.duckdb.sql.SqlQuoting;
import dev.teckel.internal.plan.host.JsonValues;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * SQL for values as JSON text. DuckDB 2.0's {@code to_json} serves only for what it gets right: it
 * widens floats, writes {@code NaN} bare, and has its own spelling of timestamps and bytes.
 */
public final class JsonText {
  private static final Pattern NAME = Pattern.compile("\\w+");

  private final ScalarText scalars;
  private final boolean omitNullFields;
  private int variables;

  JsonText(ScalarText scalars, boolean omitNullFields) {
    this.scalars = scalars;
    this.omitNullFields = omitNullFields;
  }

  /**
   * SQL that gives the JSON text of a value, or NULL for NULL.
   *
   * @param omitNullFields whether a struct leaves out its NULL fields; arrays and maps keep theirs
   */
  public static String of(String sql, DataType type, boolean omitNullFields) {
    JsonText json = new JsonText(ScalarText.ISO, omitNullFields);
    if (json.isNative(type) || NAME.matcher(sql).matches()) {
      return json.value(sql, type);
    }
    // The text mentions the value many times, and it must be computed once.
    return "list_transform(["
        + sql
        + "], lambda json_whole: "
        + json.value("json_whole", type)
        + ")[1]";
  }

  String value(String value, DataType type) {
    if (isNative(type)) {
      return type instanceof SimpleType && type != SimpleType.STRING
          ? scalars.text(value, type)
          : encoded(value);
    }
    if (type instanceof StructType struct) {
      List<String> fields =
          IntStream.rangeClosed(1, struct.fields().size())
              .mapToObj(i -> "struct_extract_at(" + value + ", " + i + ")")
              .toList();
      return "CASE WHEN " + value + " IS NOT NULL THEN " + object(fields, struct) + " END";
    }
    if (type instanceof ArrayType array) {
      return joined(value, value, "[", "]", element -> orNull(value(element, array.element())));
    }
    if (type instanceof MapType map) {
      return joined(
          value,
          "map_entries(" + value + ")",
          "{",
          "}",
          entry ->
              key("struct_extract_at(" + entry + ", 1)", map.key())
                  + " || ':' || "
                  + orNull(value("struct_extract_at(" + entry + ", 2)", map.value())));
    }
    return scalar(value, type);
  }

  /** An object of the given fields, which is never NULL. */
  String object(List<String> values, StructType fields) {
    if (values.isEmpty()) {
      return "'{}'";
    }
    StringJoiner members = new StringJoiner(", ");
    for (int i = 0; i < values.size(); i++) {
      StructType.Field field = fields.fields().get(i);
      String name = (omitNullFields || i == 0 ? "\"" : ",\"") + JsonValues.escape(field.name());
      String label = SqlQuoting.string(name + "\":");
      String text = value(values.get(i), field.type());
      members.add(omitNullFields ? label + " || " + text : label + ", " + orNull(text));
    }
    return "concat('{', "
        + (omitNullFields ? "concat_ws(',', " + members + ")" : members)
        + ", '}')";
  }

  private String scalar(String value, DataType type) {
    if (type == SimpleType.VARIANT) {
      // In JSON text a line break can only be white space.
      return "replace(replace(" + value + ", chr(10), ''), chr(13), '')";
    }
    if (type.isFloating()) {
      return "CASE WHEN isfinite("
          + value
          + ") THEN CAST("
          + value
          + " AS VARCHAR) ELSE "
          + ScalarText.nonFinite(value, "\"")
          + " END";
    }
    String text = scalars.text(value, type);
    if (type instanceof DecimalType) {
      return text;
    }
    return scalars.isPlain(type) ? "('\"' || " + text + " || '\"')" : encoded(text);
  }

  private String key(String value, DataType type) {
    return encoded(!TypeTrees.isNested(type) ? scalars.text(value, type) : value(value, type));
  }

  private String joined(
      String value, String list, String open, String close, UnaryOperator<String> item) {
    String variable = "json_item_" + variables++;
    String items =
        "list_aggregate(list_transform("
            + list
            + ", lambda "
            + variable
            + ": "
            + item.apply(variable)
            + "), 'string_agg', ',')";
    return "CASE WHEN "
        + value
        + " IS NOT NULL THEN concat('"
        + open
        + "', "
        + items
        + ", '"
        + close
        + "') END";
  }

  private boolean isNative(DataType type) {
    if (type instanceof ArrayType array) {
      return isNative(array.element());
    }
    if (type instanceof MapType map) {
      return map.key() == SimpleType.STRING && isNative(map.value());
    }
    if (type instanceof StructType struct) {
      return !omitNullFields
          && !struct.fields().isEmpty()
          && PhysicalTypes.fieldNames(struct).equals(struct.names())
          && struct.fields().stream().allMatch(field -> isNative(field.type()));
    }
    return type.isWhole()
        || type == SimpleType.STRING
        || type == SimpleType.BOOLEAN
        || type == SimpleType.NULL;
  }

  private static String encoded(String value) {
    return "CAST(to_json(" + value + ") AS VARCHAR)";
  }

  private static String orNull(String text) {
    return "coalesce(" + text + ", 'null')";
  }
}
