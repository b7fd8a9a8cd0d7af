package dev.teckel.internal.execution;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.write.CsvWriteOptions;
import dev.teckel.internal.plan.emulate.WrittenText;
import dev.teckel.internal.plan.host.JsonValues;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * SQL for the text that CSV and JSON files hold. It is what {@link FileLines} says in primitives,
 * for engines whose own functions are quicker; those supply only the text of single values.
 *
 * <p>Each piece of SQL gives NULL for NULL, and mentions its value several times, so that should be
 * a name.
 */
public abstract class WrittenSql {
  private final Set<DataType> patterned;
  protected final boolean omitNullFields;
  private int variables;

  /**
   * @param patterned the types that are not written as ISO 8601
   * @param omitNullFields whether a struct leaves out its NULL fields; arrays and maps keep theirs
   */
  protected WrittenSql(Set<DataType> patterned, boolean omitNullFields) {
    this.patterned = patterned;
    this.omitNullFields = omitNullFields;
  }

  protected abstract String literal(String text);

  /** The text of a value that holds no others. */
  protected abstract String scalar(String value, DataType type);

  /** The JSON of a float, which is a string where it is not finite. */
  protected abstract String jsonFloat(String value, DataType type);

  protected abstract String jsonString(String text);

  protected abstract String field(String value, StructType struct, int position);

  /** A map as an array of structs, each with a key and a value. */
  protected abstract String entries(String map);

  /** The texts that a lambda gives for the items of an array, with commas between them. */
  protected abstract String joined(String array, String variable, String text);

  /** The text of a value, which for one that holds others is JSON. */
  public final String text(String value, DataType type) {
    return TypeTrees.isNested(type) ? json(value, type) : scalar(value, type);
  }

  public String json(String value, DataType type) {
    if (type instanceof StructType struct) {
      return unlessNull(value, object(struct, i -> field(value, struct, i)));
    }
    if (type instanceof ArrayType array) {
      return unlessNull(value, list("[", value, item -> jsonOrNull(item, array.element()), "]"));
    }
    if (type instanceof MapType map) {
      return unlessNull(value, list("{", entries(value), entry -> member(entry, map), "}"));
    }
    if (type == SimpleType.VARIANT) {
      // In JSON text a line break can only be white space.
      return "replace(replace(" + value + ", chr(10), ''), chr(13), '')";
    }
    if (type.isFloating()) {
      return jsonFloat(value, type);
    }
    String text = scalar(value, type);
    if (type.isNumeric() || type == SimpleType.BOOLEAN) {
      return text;
    }
    return WrittenText.isBare(type, patterned)
        ? "('\"' || " + text + " || '\"')"
        : jsonString(text);
  }

  /** A JSON object of the values that are given by position. It is never NULL. */
  public final String object(StructType struct, IntFunction<String> value) {
    if (struct.fields().isEmpty()) {
      return "'{}'";
    }
    StringJoiner members = new StringJoiner(", ");
    for (int i = 0; i < struct.fields().size(); i++) {
      StructType.Field field = struct.fields().get(i);
      String label =
          literal(
              (omitNullFields || i == 0 ? "\"" : ",\"") + JsonValues.escape(field.name()) + "\":");
      members.add(
          omitNullFields
              ? label + " || " + json(value.apply(i), field.type())
              : label + ", " + jsonOrNull(value.apply(i), field.type()));
    }
    return "concat('{', "
        + (omitNullFields ? "concat_ws(',', " + members + ")" : members)
        + ", '}')";
  }

  private String member(String entry, MapType map) {
    StructType pair =
        new StructType(
            List.of(
                new StructType.Field("key", map.key()),
                new StructType.Field("value", map.value())));
    return jsonString(text(field(entry, pair, 0), map.key()))
        + " || ':' || "
        + jsonOrNull(field(entry, pair, 1), map.value());
  }

  private String list(String open, String array, UnaryOperator<String> item, String close) {
    String variable = "json_item_" + variables++;
    return "concat('%s', %s, '%s')"
        .formatted(open, joined(array, variable, item.apply(variable)), close);
  }

  private String jsonOrNull(String value, DataType type) {
    return "coalesce(" + json(value, type) + ", 'null')";
  }

  private static String unlessNull(String value, String text) {
    return "CASE WHEN " + value + " IS NOT NULL THEN " + text + " END";
  }

  /** A field of CSV. It quotes as {@link CsvWriteOptions#field} does. */
  public final String csvField(CsvWriteOptions csv, String value, DataType type) {
    String text = text(value, type);
    if (csv.quoteAll()) {
      return quoted(csv, text);
    }
    return WrittenText.isBare(type, patterned) && csv.leavesBareText()
        ? text
        : "CASE WHEN %s THEN %s ELSE %s END"
            .formatted(needsQuotes(csv, text), quoted(csv, text), text);
  }

  private String needsQuotes(CsvWriteOptions csv, String text) {
    String separator = literal(csv.separator());
    StringJoiner tests = new StringJoiner(" OR ");
    tests.add(
        text
            + " IN (''"
            + (csv.nullValue().isEmpty() ? "" : ", " + literal(csv.nullValue()))
            + ")");
    // Before the separator `||`, a field that ends in `|` would be cut short.
    tests.add(
        csv.separator().length() == 1
            ? "contains(" + text + ", " + separator + ")"
            : "instr(%1$s || %2$s, %2$s) <= length(%1$s)".formatted(text, separator));
    for (String mark : List.of(literal(String.valueOf(csv.quote())), "chr(10)", "chr(13)")) {
      tests.add("contains(" + text + ", " + mark + ")");
    }
    tests.add(text + " LIKE " + literal(CsvWriteOptions.BYTE_ORDER_MARK + "%"));
    return tests.toString();
  }

  private String quoted(CsvWriteOptions csv, String text) {
    String quote = String.valueOf(csv.quote());
    String escape = String.valueOf(csv.escape());
    String escaped = escape.equals(quote) ? text : replaced(text, escape, escape + escape);
    return "(%1$s || %2$s || %1$s)"
        .formatted(literal(quote), replaced(escaped, quote, escape + quote));
  }

  private String replaced(String text, String old, String replacement) {
    return "replace(" + text + ", " + literal(old) + ", " + literal(replacement) + ")";
  }
}
