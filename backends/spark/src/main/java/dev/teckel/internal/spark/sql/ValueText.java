package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.emulate.WrittenText;
import dev.teckel.internal.plan.host.JsonValues;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/**
 * SQL for values as the text that files hold. A value is mentioned several times, so it should be a
 * name.
 *
 * @param patterns the Java pattern of each type that is not written as ISO 8601
 * @param omitNullFields whether JSON leaves out the NULL fields of a struct
 */
public record ValueText(Map<DataType, String> patterns, boolean omitNullFields) {
  /**
   * A finite number, {@code {0}}. Java would write an exponent from 10^7 on, and in another way.
   */
  static final String FINITE =
      "CASE WHEN {0} = 0 OR (abs({0}) >= 0.001D AND abs({0}) < 1e7D) THEN string({0})"
          + " WHEN abs({0}) >= 0.0001D AND abs({0}) < 1e16D THEN regexp_replace(string(CAST(string({0}) AS DECIMAL(38,21))), r'(\\.[0-9]+?)0*$', '$1')"
          + " ELSE regexp_replace(replace(regexp_replace(string({0}), r'(\\.0)?E', 'e+'), '+-', '-'), 'e-([0-9])$', 'e-0$1') END";

  /** With dates and timestamps as ISO 8601. */
  public static ValueText plain(boolean omitNullFields) {
    return new ValueText(Map.of(), omitNullFields);
  }

  public static ValueText of(WriteOptions options) {
    return new ValueText(
        options.text().patterns(pattern -> pattern),
        options.omitNullFields() && options.format() == OutputFormat.JSON);
  }

  /** Whether the text is never empty, and holds only letters, digits and {@code + - . :}. */
  public boolean isBare(DataType type) {
    return WrittenText.isBare(type, patterns.keySet());
  }

  /** The text of a value, which for one that holds others is JSON. */
  public String text(String value, DataType type) {
    if (patterns.containsKey(type)) {
      return "date_format(" + cast(value, TIMESTAMP) + ", " + literal(patterns.get(type)) + ")";
    }
    if (!(type instanceof SimpleType simple)) {
      return type instanceof DecimalType ? "string(" + value + ")" : json(value, type);
    }
    return fill(
        switch (simple) {
          case FLOAT, DOUBLE -> FINITE;
          case BINARY -> "base64({0})";
          case DATE -> "trim(LEADING '+' FROM string({0}))";
          case TIMESTAMP_NTZ -> "replace(trim(LEADING '+' FROM string({0})), ' ', 'T')";
          case TIMESTAMP -> "concat(replace(trim(LEADING '+' FROM string({0})), ' ', 'T'), 'Z')";
          case TIME -> "substring(string(timestamp_micros({0})), 12)";
          default -> "string({0})";
        },
        value);
  }

  /** The JSON text of a value, or NULL for NULL. */
  String json(String value, DataType type) {
    String item = "item" + value.length();
    if (type instanceof StructType struct) {
      return "IF("
          + value
          + " IS NOT NULL, "
          + object(struct, i -> SparkSpelling.field(value, struct, i))
          + ", NULL)";
    }
    if (type instanceof ArrayType array) {
      return joined("[", value, item, orNull(json(item, array.element())), "]");
    }
    if (type instanceof MapType map) {
      return joined(
          "{",
          value,
          item,
          "concat("
              + quoted(text(item + ".key", map.key()))
              + ", ':', "
              + orNull(json(item + ".value", map.value()))
              + ")",
          "}");
    }
    if (type == VARIANT) {
      return "replace(replace(" + value + ", '\\n'), '\\r')";
    }
    String text = text(value, type);
    if (type.isFloating()) {
      return fill(
          "IF(abs({0}) < double('inf'), {1}, concat('\"', string({0}), '\"'))", value, text);
    }
    if (type.isNumeric() || type == BOOLEAN) {
      return text;
    }
    return isBare(type) ? "concat('\"', " + text + ", '\"')" : quoted(text);
  }

  /** A JSON object of the values that are given by position. */
  public String object(StructType struct, IntFunction<String> value) {
    StringJoiner members =
        new StringJoiner(", ", "concat('{', concat_ws(',', ", "), '}')").setEmptyValue("'{}'");
    for (int i = 0; i < struct.fields().size(); i++) {
      StructType.Field field = struct.fields().get(i);
      String name = "\"" + JsonValues.escape(field.name());
      String text = json(value.apply(i), field.type());
      members.add(
          "concat(" + literal(name + "\":") + ", " + (omitNullFields ? text : orNull(text)) + ")");
    }
    return members.toString();
  }

  private static String joined(String open, String array, String item, String text, String close) {
    return fill(
        "concat('{0}', array_join(transform({1}, {2} -> {3}), ','), '{4}')",
        open, array, item, text, close);
  }

  /** Most strings need no escape, and Spark's encoder is slow to start on each. */
  private static String quoted(String text) {
    return fill(
        "IF(regexp_like({0}, {1}), regexp_replace(to_json(array({0})), r'^.|.\\z', ''), concat('\"', {0}, '\"'))",
        text, literal("[\\x00-\\x1F\"\\\\]"));
  }

  private static String orNull(String text) {
    return "coalesce(" + text + ", 'null')";
  }
}
