package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Composites.fields;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.host.JsonValues;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Maps;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Values and rows as the text that CSV and JSON files hold, in primitives, so that an engine only
 * has to write strings.
 *
 * @param patterns the pattern of each type that is not written as ISO 8601
 * @param omitNullFields whether JSON leaves out the NULL fields of a struct
 */
public record WrittenText(Map<DataType, DatePattern> patterns, boolean omitNullFields) {
  /** With dates and timestamps as ISO 8601. */
  public static WrittenText plain(boolean omitNullFields) {
    return new WrittenText(Map.of(), omitNullFields);
  }

  /** Whether the text is never empty, and holds only letters, digits and {@code + - . :}. */
  public boolean isBare(DataType type) {
    return isBare(type, patterns.keySet());
  }

  /** The same, given the types that have a pattern. */
  public static boolean isBare(DataType type, Set<DataType> patterned) {
    return !patterned.contains(type)
        && (type.isNumeric() || type.isDateOrTimestamp() || type == BOOLEAN || type == TIME);
  }

  /** The text of a value, which for one that holds others is JSON; NULL for NULL. */
  public Scalar value(Scalar value) {
    DataType type = value.type();
    DatePattern pattern = patterns.get(type);
    if (pattern != null) {
      return pattern.format(value);
    }
    if (type == TIMESTAMP || type == TIMESTAMP_NTZ) {
      Scalar local = replace(Texts.of(value), " ", "T");
      return type == TIMESTAMP ? concat(local, text("Z")) : local;
    }
    if (type == BINARY) {
      return op(Op.BASE64, STRING, value);
    }
    return !TypeTrees.isNested(type) ? Texts.of(value) : json(value);
  }

  /** The JSON text of a value; NULL for NULL. */
  public Scalar json(Scalar whole) {
    return let(whole, this::jsonOfName);
  }

  private Scalar jsonOfName(Scalar value) {
    DataType type = value.type();
    if (type instanceof StructType struct) {
      return when(isNotNull(value), object(struct.names(), fields(value)));
    }
    if (type instanceof ArrayType) {
      return list("[", transform(value, (element, position) -> jsonOrNull(element)), "]");
    }
    if (type instanceof MapType) {
      return list(
          "{",
          Maps.each(
              value, (key, entry) -> concat(string(value(key)), text(":"), jsonOrNull(entry))),
          "}");
    }
    if (type == VARIANT) {
      // In JSON text a line break can only be white space.
      return replace(replace(retype(value, STRING), "\n", ""), "\r", "");
    }
    if (type.isFloating()) {
      Scalar infinity = new Scalar.Constant(Double.POSITIVE_INFINITY, type);
      return ifElse(
          op(Op.IS_NAN, BOOLEAN, value),
          text("\"NaN\""),
          ifElse(
              less(abs(value), infinity),
              op(Op.FORMAT, STRING, value),
              ifElse(
                  equal(value, infinity),
                  text("\"Infinity\""),
                  when(isNotNull(value), text("\"-Infinity\"")))));
    }
    if (type.isNumeric() || type == BOOLEAN) {
      return value(value);
    }
    return isBare(type) ? concat(text("\""), value(value), text("\"")) : string(value(value));
  }

  /** A JSON object, which is never NULL. */
  public Scalar object(List<String> names, List<? extends Scalar> values) {
    if (names.isEmpty()) {
      return text("{}");
    }
    List<Scalar> parts = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Scalar label =
          text(
              (i == 0 && !omitNullFields ? "{\"" : ",\"")
                  + JsonValues.escape(names.get(i))
                  + "\":");
      if (omitNullFields) {
        parts.add(coalesce(concat(label, json(values.get(i))), text("")));
      } else {
        parts.addAll(List.of(label, jsonOrNull(values.get(i))));
      }
    }
    if (omitNullFields) {
      return concat(
          text("{"), op(Op.TRIM_START, STRING, op(Op.CONCAT, STRING, parts), text(",")), text("}"));
    }
    parts.add(text("}"));
    return op(Op.CONCAT, STRING, parts);
  }

  private Scalar jsonOrNull(Scalar value) {
    return coalesce(json(value), text("null"));
  }

  private static Scalar list(String open, Scalar items, String close) {
    return concat(text(open), op(Op.JOIN, STRING, items, text(",")), text(close));
  }

  private static Scalar string(Scalar whole) {
    Scalar escaped =
        let(
            whole,
            value ->
                ifElse(
                    not(matches(value, "[\\x00-\\x1F\"\\\\]")),
                    value,
                    ifElse(
                        matches(value, "[\\x00-\\x09\\x0B-\\x1F]"),
                        HostFunction.JSON_ESCAPE.of(value),
                        replace(
                            replace(replace(value, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n"))));
    return concat(text("\""), escaped, text("\""));
  }
}
