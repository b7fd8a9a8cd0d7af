package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.execution.WrittenSql;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.Map;

/** Values as the text of CSV and JSON. */
public final class ValueText extends WrittenSql {
  /** The Java pattern of each type that is not written as ISO 8601. */
  private final Map<DataType, String> patterns;

  private ValueText(Map<DataType, String> patterns, boolean omitNullFields) {
    super(patterns.keySet(), omitNullFields);
    this.patterns = patterns;
  }

  /** With dates and timestamps as ISO 8601. */
  public static ValueText plain(boolean omitNullFields) {
    return new ValueText(Map.of(), omitNullFields);
  }

  public static ValueText of(WriteOptions options) {
    return new ValueText(
        options.text().patterns(pattern -> pattern),
        options.omitNullFields() && options.format() == OutputFormat.JSON);
  }

  @Override
  protected String literal(String text) {
    return SparkSpelling.literal(text);
  }

  @Override
  protected String scalar(String value, DataType type) {
    if (patterns.containsKey(type)) {
      return "date_format(" + cast(value, TIMESTAMP) + ", " + literal(patterns.get(type)) + ")";
    }
    if (!(type instanceof SimpleType simple)) {
      return "string(" + value + ")";
    }
    return fill(
        switch (simple) {
          case FLOAT, DOUBLE -> floating(type);
          case BINARY -> "base64({0})";
          case DATE -> "trim(LEADING '+' FROM string({0}))";
          case TIMESTAMP_NTZ -> "replace(trim(LEADING '+' FROM string({0})), ' ', 'T')";
          case TIMESTAMP -> "concat(replace(trim(LEADING '+' FROM string({0})), ' ', 'T'), 'Z')";
          case TIME -> "substring(string(timestamp_micros({0})), 12)";
          default -> "string({0})";
        },
        value);
  }

  /**
   * A float or double, {@code {0}}. Java would write an exponent from 10^7 on, and in another way.
   * Before Java 19, it also gives some large and some tiny numbers more digits than they need.
   */
  static String floating(DataType type) {
    boolean narrow = type == SimpleType.FLOAT;
    int most = narrow ? 8 : 16;
    StringBuilder shortest = new StringBuilder("CASE");
    for (int decimals = narrow ? 5 : 14; decimals < most; decimals++) {
      String digits = "format_string('%." + decimals + "e', {0})";
      shortest.append(" WHEN " + type + "(" + digits + ") = {0} THEN " + digits);
    }
    shortest.append(" ELSE format_string('%." + most + "e', {0}) END");
    String digits = narrow ? "IF(abs({0}) < 1e7D, string({0}), " + shortest + ")" : "string({0})";
    return "CASE WHEN {0} IS NULL OR {0} = 0 OR (abs({0}) >= 0.001D AND abs({0}) < 1e7D) THEN string({0})"
        + " WHEN abs({0}) >= 0.0001D AND abs({0}) < 1e16D THEN regexp_replace(string(CAST("
        + digits
        + " AS DECIMAL(38,21))), r'(\\.[0-9]+?)0*$', '$1') ELSE regexp_replace("
        + shortest
        + ", r'\\.?0*e', 'e') END";
  }

  @Override
  protected String jsonFloat(String value, DataType type) {
    return fill(
        "IF(abs({0}) < double('inf'), {1}, concat('\"', string({0}), '\"'))",
        value, scalar(value, type));
  }

  @Override
  protected String field(String value, StructType struct, int position) {
    return SparkSpelling.field(value, struct, position);
  }

  @Override
  protected String entries(String map) {
    return map;
  }

  @Override
  protected String joined(String array, String variable, String text) {
    return fill("array_join(transform({0}, {1} -> {2}), ',')", array, variable, text);
  }

  /** Most strings need no escape, and Spark's encoder is slow to start on each. */
  @Override
  protected String jsonString(String text) {
    return fill(
        "IF(regexp_like({0}, {1}), regexp_replace(to_json(array({0})), r'^.|.\\z', ''), concat('\"', {0}, '\"'))",
        text, literal("[\\x00-\\x1F\"\\\\]"));
  }
}
