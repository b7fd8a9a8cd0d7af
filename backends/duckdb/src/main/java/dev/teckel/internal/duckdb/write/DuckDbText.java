package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.execution.WrittenSql;
import dev.teckel.internal.files.write.CsvWriteOptions;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Values as the text of CSV and JSON. DuckDB 2.0's {@code to_json} serves only for what it gets
 * right: it widens floats, writes {@code NaN} bare, and has its own spelling of timestamps and
 * bytes.
 */
public final class DuckDbText extends WrittenSql {
  private static final Pattern NAME = Pattern.compile("\\w+");
  private static final int WIDE = 200;

  private final ScalarText scalars;

  DuckDbText(ScalarText scalars, boolean omitNullFields) {
    super(scalars.patterns().keySet(), omitNullFields);
    this.scalars = scalars;
  }

  /** SQL that gives the JSON text of any expression, or NULL for NULL. */
  public static String jsonOf(String sql, DataType type, boolean omitNullFields) {
    DuckDbText text = new DuckDbText(ScalarText.ISO, omitNullFields);
    if (text.isNative(type) || NAME.matcher(sql).matches()) {
      return text.json(sql, type);
    }
    // The text mentions the value many times, and it must be computed once.
    return "list_transform(["
        + sql
        + "], lambda json_whole: "
        + text.json("json_whole", type)
        + ")[1]";
  }

  /** A line of CSV. A {@code concat} skips NULL, which so needs no test to be an empty field. */
  String line(CsvWriteOptions csv, List<String> values, StructType fields) {
    String nullField = csv.nullField(values.size());
    List<String> line = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String field = csvField(csv, values.get(i), fields.fields().get(i).type());
      line.add(nullField.isEmpty() ? field : "coalesce(" + field + ", " + literal(nullField) + ")");
    }
    if (line.size() <= WIDE) {
      return separated(csv, line);
    }
    // DuckDB holds a vector for each part of an expression, but within a lambda only while it runs.
    List<String> parts = new ArrayList<>();
    for (int from = 0; from < line.size(); from += WIDE) {
      String part = separated(csv, line.subList(from, Math.min(from + WIDE, line.size())));
      parts.add("invoke(lambda unused: " + part + ", true)");
    }
    return separated(csv, parts);
  }

  private String separated(CsvWriteOptions csv, List<String> parts) {
    return "concat(" + String.join(", " + literal(csv.separator()) + ", ", parts) + ")";
  }

  @Override
  public String json(String value, DataType type) {
    if (!isNative(type)) {
      return super.json(value, type);
    }
    return type instanceof SimpleType && type != SimpleType.STRING
        ? scalar(value, type)
        : jsonString(value);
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

  @Override
  protected String literal(String text) {
    return SqlQuoting.string(text);
  }

  @Override
  protected String scalar(String value, DataType type) {
    return scalars.text(value, type);
  }

  @Override
  protected String jsonFloat(String value, DataType type) {
    return ScalarText.floating(value, type, "\"");
  }

  @Override
  protected String jsonString(String text) {
    return "CAST(to_json(" + text + ") AS VARCHAR)";
  }

  @Override
  protected String field(String value, StructType struct, int position) {
    return "struct_extract_at(" + value + ", " + (position + 1) + ")";
  }

  @Override
  protected String entries(String map) {
    return "map_entries(" + map + ")";
  }

  @Override
  protected String joined(String array, String variable, String text) {
    return "list_aggregate(list_transform(%s, lambda %s: %s), 'string_agg', ',')"
        .formatted(array, variable, text);
  }
}
