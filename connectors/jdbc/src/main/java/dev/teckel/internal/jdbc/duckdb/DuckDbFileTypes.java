package dev.teckel.internal.jdbc.duckdb;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** DuckDB's types, as it spells them. */
final class DuckDbFileTypes {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
  private static final Pattern LIST = Pattern.compile("(?s)(.*)\\[\\d*]");
  private static final Pattern COMPOUND = Pattern.compile("(?s)(STRUCT|MAP)\\((.*)\\)");
  private static final Pattern FIELD =
      Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")++)\"|(\\S+)) (.*)");
  private static final Pattern TOKEN = Pattern.compile("(?s)\"[^\"]*+\"|'[^']*+'|.");

  private DuckDbFileTypes() {}

  /** What has no counterpart is its text, within a list or a struct too. */
  static DataType read(String type) {
    Matcher list = LIST.matcher(type);
    if (list.matches()) {
      return new ArrayType(inner(list.group(1)));
    }
    Matcher compound = COMPOUND.matcher(type);
    if (compound.matches()) {
      List<String> parts = parts(compound.group(2));
      return compound.group(1).equals("MAP")
          ? new MapType(inner(parts.get(0)), inner(parts.get(1)))
          : struct(parts);
    }
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      return new DecimalType(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return switch (type) {
      case "BOOLEAN" -> SimpleType.BOOLEAN;
      case "TINYINT", "UTINYINT", "SMALLINT" -> SimpleType.SHORT;
      case "USMALLINT", "INTEGER" -> SimpleType.INTEGER;
      case "UINTEGER", "BIGINT" -> SimpleType.LONG;
      case "UBIGINT" -> new DecimalType(20, 0);
      case "HUGEINT", "UHUGEINT" -> new DecimalType(DecimalType.MAX_PRECISION, 0);
      case "FLOAT" -> SimpleType.FLOAT;
      case "DOUBLE" -> SimpleType.DOUBLE;
      case "BLOB" -> SimpleType.BINARY;
      case "DATE" -> SimpleType.DATE;
      case "TIME" -> SimpleType.TIME;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> SimpleType.TIMESTAMP_NTZ;
      case "TIMESTAMP WITH TIME ZONE" -> SimpleType.TIMESTAMP;
      default -> SimpleType.STRING;
    };
  }

  /** Only a whole column is searched for nanoseconds. */
  private static DataType inner(String type) {
    return type.equals("TIMESTAMP_NS") ? SimpleType.STRING : read(type);
  }

  private static DataType struct(List<String> parts) {
    List<StructType.Field> fields = new ArrayList<>();
    for (String part : parts) {
      Matcher field = FIELD.matcher(part);
      if (!field.matches()) {
        return SimpleType.STRING;
      }
      fields.add(new StructType.Field(name(field), inner(field.group(3))));
    }
    return new StructType(fields);
  }

  /** The generated columns in a {@code CREATE TABLE}. */
  static Stream<String> generated(String statement) {
    return parts(statement.replaceFirst("^(?:\"[^\"]*+\"|[^(\"])*+\\(", "")).stream()
        .map(FIELD::matcher)
        .filter(
            column -> column.matches() && column.group(3).matches("(?s)[^']*GENERATED ALWAYS AS.*"))
        .map(DuckDbFileTypes::name);
  }

  private static String name(Matcher field) {
    return field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\"");
  }

  /** What stands between the commas that are in no brackets or quotes. */
  private static List<String> parts(String list) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (Matcher token = TOKEN.matcher(list); token.find(); ) {
      depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
      if (depth == 0 && token.group().equals(",")) {
        parts.add(list.substring(start, token.start()).strip());
        start = token.end();
      }
    }
    parts.add(list.substring(start).strip());
    return parts;
  }
}
