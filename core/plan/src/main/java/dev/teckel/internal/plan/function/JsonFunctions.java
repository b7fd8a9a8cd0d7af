package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.replaceMatches;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Json;
import dev.teckel.internal.plan.value.JsonCast;
import dev.teckel.internal.plan.value.JsonSchemas;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Map;

/** Functions of JSON text and of variants. A path is a literal such as {@code $.items[0].name}. */
final class JsonFunctions {
  static final List<Definition> ALL =
      List.of(
          scalar(
              "get_json_object(string, path)",
              "string",
              "Gives the value at a path as text; NULL if there is none or the text is not JSON.",
              call -> Json.textAt(call.string(0), call.constantText(1), call.at(1))),
          Definition.of(
              Definition.Kind.GENERATOR,
              "json_tuple(string, key...)",
              "a string column for each key",
              "Gives the members of an object as the columns `c0`, `c1` and so on.",
              JsonFunctions::tuple),
          scalar(
              "from_json(string, schema, options?)",
              "the schema's type",
              "Reads JSON by a schema such as `'id long, tags array<string>'`. What does not fit is NULL. The options are a map of `dateFormat` and `timestampFormat`.",
              JsonFunctions::fromJson),
          scalar(
              "to_json(expr)",
              "string",
              "Writes a value as JSON, leaving out the NULL fields of structs.",
              call ->
                  retype(
                      Casts.cast(
                          Texts.written(
                              call.value(0),
                              type -> type == TIMESTAMP || type == TIMESTAMP_NTZ,
                              value -> moment(value, call)),
                          VARIANT,
                          call.at()),
                      STRING)),
          scalar(
              "schema_of_json(string)",
              "string",
              "Describes JSON text as a schema, in Spark's notation.",
              JsonFunctions::schemaOf),
          scalar(
              "parse_json(string)",
              "variant",
              "Reads JSON text as a variant.",
              call -> parsed(call)),
          scalar(
              "variant_get(variant, path, type?)",
              "the type named",
              "Casts the value at a path; NULL if there is none.",
              call -> get(call, JsonCast.Fit.CAST)),
          scalar(
              "try_variant_get(variant, path, type?)",
              "the type named",
              "Is `variant_get`, with NULL for what cannot be cast.",
              call -> get(call, JsonCast.Fit.TRY_CAST)),
          scalar(
              "is_variant_null(variant)",
              "boolean",
              "Tells whether a variant is JSON's null; false for NULL.",
              call -> same(retype(call.variant(0), STRING), text("null"))),
          scalar(
              "schema_of_variant(variant)",
              "string",
              "Describes a variant as a schema, in Spark's notation.",
              call ->
                  op(Op.JSON_SCHEMA, STRING, call.variant(0), text(JsonSchemas.VARIANT_OBJECT))));

  private JsonFunctions() {}

  /** A timestamp with Spark's three decimals, and with more where it has more. */
  private static Scalar moment(Scalar value, Invocation call) {

    Scalar full = new DatePattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSS", call.at()).format(value);
    return concat(replaceMatches(full, "000$", ""), text(value.type() == TIMESTAMP ? "Z" : ""));
  }

  private static Scalar parsed(Invocation call) {
    return Casts.orFail(
        call.string(0),
        // Elsewhere NaN and Infinity pass for numbers, but a variant is written out as it is.
        string ->
            when(not(matches(string, Json.OUTSIDE_STRINGS + "(?i:nan|inf)")), Json.parse(string)),
        new Failure(
            call.at(),
            ErrorCode.TYPE,
            "cannot read",
            "as JSON",
            "correct the value, or use from_json or get_json_object, which give NULL for it"));
  }

  private static Scalar schemaOf(Invocation call) {
    // Known before the run, the result can be the schema of from_json.
    return ScalarFacts.textConstant(call.value(0))
        .flatMap(json -> JsonSchemas.describe(json, JsonSchemas.JSON_OBJECT))
        .map(Scalars::text)
        .orElseGet(() -> op(Op.JSON_SCHEMA, STRING, parsed(call), text(JsonSchemas.JSON_OBJECT)));
  }

  private static Scalar tuple(Invocation call) {
    Scalar members =
        Json.members(Json.parseForMembers(call.string(0)), call.from(1, call::constantText));
    return struct(
        call.from(1, i -> "c" + (i - 1)),
        call.from(1, i -> Json.string(element(members, whole(i)))));
  }

  private static Scalar fromJson(Invocation call) {
    String schema = call.constantText(1);
    DataType type =
        schema.matches("(?is)\\s*((array|map)\\s*<.*|variant\\s*)")
            ? TypeParser.type(schema, call.at(1))
            : TypeParser.schema(schema, call.at(1));
    return let(
        call.string(0),
        string -> {
          // As in Spark, text that is no object still gives a struct, of NULLs.
          Scalar json =
              type instanceof StructType
                  ? let(
                      Json.parseForMembers(string),
                      parsed ->
                          ifElse(
                              Json.opensWith(parsed, "{"),
                              parsed,
                              when(matches(string, "\\S"), retype(text("{}"), VARIANT))))
                  : Json.parse(string);
          return new JsonCast(JsonCast.Fit.KIND, patterns(call), call.at())
              .convert(
                  type instanceof ArrayType array && array.element() instanceof StructType
                      ? asArray(json)
                      : json,
                  type);
        });
  }

  /** One object as an array of it, as Spark reads it. */
  private static Scalar asArray(Scalar json) {
    return let(
        json,
        value ->
            ifElse(
                Json.opensWith(value, "{"),
                retype(concat(text("["), retype(value, STRING), text("]")), VARIANT),
                value));
  }

  private static Map<DataType, DatePattern> patterns(Invocation call) {
    Map<String, String> options =
        call.has(2) ? call.options(2, List.of("dateFormat", "timestampFormat")) : Map.of();
    return DatePattern.ofOptions(options, call.at());
  }

  private static Scalar get(Invocation call, JsonCast.Fit fit) {
    DataType type = call.has(2) ? TypeParser.type(call.constantText(2), call.at(2)) : VARIANT;
    return new JsonCast(fit, call.at())
        .convert(Json.follow(call.variant(0), call.constantText(1), call.at(1)), type);
  }
}
