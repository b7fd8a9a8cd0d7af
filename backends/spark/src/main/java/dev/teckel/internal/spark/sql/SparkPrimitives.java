package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.plan.scalar.ScalarFacts.textConstant;
import static dev.teckel.internal.plan.scalar.ScalarFacts.wholeConstant;
import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.TIME;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.emulate.WholeDraws;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.spark.sql.SparkPatterns.Use;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Spark's SQL for each primitive, none of which may raise in ANSI mode. {@code {T}} stands for the
 * type of the result.
 */
final class SparkPrimitives {
  private final Scalar.Call call;
  private final DataType type;
  private final DataType first;
  private final List<String> verbatim = new ArrayList<>();

  private SparkPrimitives(Scalar.Call call) {
    this.call = call;
    type = call.type();
    first = call.arguments().isEmpty() ? SimpleType.NULL : call.arguments().get(0).type();
  }

  static Dialect.Template of(Scalar.Call call) {
    SparkPrimitives primitive = new SparkPrimitives(call);
    String pattern = primitive.pattern();
    if (primitive.first.isFloating() && EnumSet.range(Op.EQUAL, Op.IN).contains(call.op())) {
      // Parquet would skip a bare column by statistics that leave NaN out (files/engine-readers).
      pattern = pattern.replace("{0}", "({0} + 0)").replace("{1}", "({1} + 0)");
    }
    return new Dialect.Template(
        pattern.contains("{T}")
            ? pattern.replace("{T}", primitive.keep(SparkSpelling.type(call.type())))
            : pattern,
        primitive.verbatim,
        false);
  }

  private String keep(String sql) {
    verbatim.add(sql);
    return "{#" + (verbatim.size() - 1) + "}";
  }

  private String pattern() {
    String same = call.op().name().toLowerCase(Locale.ROOT) + "({*})";
    return switch (call.op()) {
      case AND, OR -> connective(0, call.arguments().size());
      case NOT -> "(NOT {0})";
      case IS_NULL -> "({0} IS NULL)";
      case COALESCE -> call.arguments().size() == 1 ? "{0}" : same;
      case GREATEST, LEAST ->
          call.arguments().size() == 1
              ? "{0}"
              : NestedOrder.matters(type)
                  ? (call.op() == Op.LEAST ? "array_min(" : "array_max(")
                      + keyed("array({*})", type)
                      + ").v"
                  : same;
      case POWER,
          SQRT,
          EXP,
          LN,
          LOG10,
          LOG2,
          SIN,
          COS,
          TAN,
          ASIN,
          ACOS,
          ATAN,
          ATAN2,
          SINH,
          COSH,
          TANH,
          ASINH,
          ACOSH,
          ATANH,
          CBRT,
          CONCAT,
          UPPER,
          LOWER,
          REPLACE,
          TRANSLATE,
          REVERSE,
          CONTAINS,
          MD5,
          BASE64,
          HEX,
          FLATTEN,
          TRANSFORM,
          FILTER,
          UUID ->
          same;
      case EQUAL -> "({0} = {1})";
      case NOT_EQUAL -> "({0} != {1})";
      case LESS -> ordered("<");
      case LESS_OR_EQUAL -> ordered("<=");
      case GREATER -> ordered(">");
      case GREATER_OR_EQUAL -> ordered(">=");
      case SAME -> "({0} <=> {1})";
      case IN -> "({0} IN (" + placesAfterFirst() + "))";
      case RETYPE -> "{0}";
      case WIDEN -> "CAST({0} AS {T})";
      case NARROW -> narrow();
      case PARSE -> "try_cast({0} AS {T})";
      case FORMAT -> first.isFloating() ? ValueText.floating(first) : "CAST({0} AS STRING)";
      case ADD -> arithmetic("+", "try_add");
      case SUBTRACT -> arithmetic("-", "try_subtract");
      case MULTIPLY -> arithmetic("*", "try_multiply");
      case DIVIDE -> "try_divide({0}, {1})";
      case QUOTIENT ->
          wholeConstant(call.arguments().get(1)).orElse(0) > 0
              ? "CAST({0} div {1} AS {T})"
              : "try_cast(IF({1} = -1, try_subtract(0L, {0}), {0} div nullif({1}, 0)) AS {T})";
      case REMAINDER -> "try_cast(try_mod({0}, {1}) AS {T})";
      case NEGATE -> type.isWhole() ? "try_subtract(CAST(0 AS {T}), {0})" : "(- {0})";
      case ABS ->
          type.isWhole() ? "IF({0} < 0, try_subtract(CAST(0 AS {T}), {0}), {0})" : "abs({0})";
      case BITWISE_NOT -> "(~ {0})";
      case FLOOR -> toWhole("floor({0})");
      case CEIL -> toWhole("ceil({0})");
      case TRUNCATE -> toWhole("IF({0} < 0, ceil({0}), floor({0}))");
      case ROUND ->
          "try_cast(round("
              + (first.isWhole() ? "CAST({0} AS DECIMAL(20,0))" : "{0}")
              + ", CAST({1} AS INT)) AS {T})";
      case IS_NAN -> "IF({0} IS NOT NULL, isnan({0}), NULL)";
      case DRAW ->
          "(shiftrightunsigned("
              + (WholeDraws.isSeeded(call) ? SeededDraw.BITS : "xxhash64({*})")
              + ", 11) / 9007199254740992D)";
      case TRIM_START -> "trim(LEADING {1} FROM {0})";
      case TRIM_END -> "trim(TRAILING {1} FROM {0})";
      case TRIM -> "trim(BOTH {1} FROM {0})";
      case LENGTH -> "bigint(length({0}))";
      case SUBSTRING -> "substring({0}, " + count(1) + ", " + count(2) + ")";
      case REPEAT -> "repeat({0}, " + count(1) + ")";
      case POSITION -> "bigint(instr({0}, {1}))";
      case STARTS_WITH -> "startswith({0}, {1})";
      case ENDS_WITH -> "endswith({0}, {1})";
      case SPLIT -> "split({0}, regexp_replace({1}, r'[\\x20-\\x7E&&\\W]', r'\\\\$0'), -1)";
      // Spark refuses a backslash before an ordinary character.
      case LIKE -> "({0} LIKE regexp_replace({1}, r'(?s)\\\\([^%_\\\\]|\\z)|(\\\\.)', '$1$2'))";
      case REGEX_TEST -> "regexp_like({0}, " + regex(Use.FIND) + ")";
      case REGEX_REPLACE ->
          "regexp_replace({0}, "
              + regex(Use.REPLACE)
              + ", "
              + SparkPatterns.replacement("{2}")
              + ")";
      case REGEX_EXTRACT -> "regexp_extract({0}, " + regex(Use.FIND) + ", int({2}))";
      case REGEX_GROUPS -> groups();
      case REGEX_EXTRACT_ALL -> "regexp_extract_all({0}, " + regex(Use.EXTRACT_ALL) + ", 1)";
      case REGEX_SPLIT -> split();
      case CHARACTER ->
          "IF({0} BETWEEN 0 AND 55295 OR {0} BETWEEN 57344 AND 1114111, substring(decode(unhex('00000020' || lpad(hex({0}), 8, '0')), 'UTF-32'), 2), NULL)";
      case CODE_POINT -> "CAST(ascii({0}) AS {T})";
      case SHA2 -> "sha2({0}, int({1}))";
      case UNBASE64 -> "try_to_binary({0}, 'base64')";
      case UTF8_ENCODE -> "binary({0})";
      case UTF8_DECODE -> "try_validate_utf8(CAST({0} AS STRING))";
      case TO_DAYS -> "CAST(unix_date({0}) AS {T})";
      case FROM_DAYS -> "date_from_unix_date(try_cast({0} AS INT))";
      case TO_MICROS ->
          first == TIME
              ? "{0}"
              : first == DATE
                  ? "try_multiply(bigint(unix_date({0})), " + Times.DAY + "L)"
                  : "unix_micros(CAST({0} AS TIMESTAMP_LTZ))";
      case FROM_MICROS -> type == TIME ? "{0}" : "CAST(timestamp_micros({0}) AS {T})";
      case YEAR, MONTH, DAY -> "CAST(" + same + " AS {T})";
      case DAY_OF_YEAR -> "CAST(dayofyear({0}) AS {T})";
      case ISO_WEEK -> "CAST(weekofyear({0}) AS {T})";
      case MAKE_DATE ->
          "date(try_make_timestamp_ntz(IF({0} BETWEEN -290000 AND 290000, int({0}), NULL), try_cast({1} AS INT), try_cast({2} AS INT), 0, 0, 0))";
      case ADD_MONTHS -> "try_add({0}, make_ym_interval(0, try_cast({1} AS INT)))";
      // Spark 4.0 raises at an unknown zone in every function, but try_to_binary catches that.
      case ZONE_OFFSET ->
          "IF(try_to_binary(string(from_utc_timestamp(timestamp_micros(0), {1})), 'utf-8') IS NOT NULL, unix_micros(from_utc_timestamp(timestamp_micros({0}), {1})) - {0}, NULL)";
      case ARRAY -> call.arguments().isEmpty() ? "CAST(array() AS {T})" : same;
      case SIZE -> "bigint(array_size({0}))";
      case ELEMENT -> "get({0}, try_cast({1} - 1 AS INT))";
      case SLICE ->
          "IF({1} > array_size({0}) OR {2} < {1}, slice({0}, 1, 0), slice({0}, int({1}), int(IF({2} > array_size({0}), array_size({0}), {2}) - {1} + 1)))";
      case INDEX_OF ->
          present(
              "IF({1} IS NULL, array_position(transform({0}, e -> e IS NULL), true), array_position({0}, {1}))");
      case SORT -> sorted(((ArrayType) type).element());
      case REVERSE_ARRAY -> "reverse({0})";
      case SERIES -> "IF(IF({2} > 0, {0} > {1}, {0} < {1}), array(), sequence({0}, {1}, {2}))";
      case REDUCE -> "aggregate({0}, {2}, {1})";
      case JOIN -> "array_join({0}, {1})";
      case MAP -> "zip_with({0}, {1}, (k, v) -> named_struct('key', k, 'value', v))";
      case MAP_KEYS -> "({0}).key";
      case MAP_VALUES -> "({0}).value";
      case MAP_GET -> "get({0}, int(array_position(({0}).key, {1})) - 1).value";
      case STRUCT -> struct(i -> "{" + i + "}");
      case FIELD ->
          "({0})" + keep(member((int) wholeConstant(call.arguments().get(1)).orElseThrow()));
      case JSON_PARSE -> JsonSql.PARSE;
      case JSON_FIELDS -> JsonSql.fields(placesAfterFirst());
      case JSON_ELEMENTS -> JsonSql.ELEMENTS;
      case JSON_KEYS -> "json_object_keys({0})";
      case JSON_VALUES -> JsonSql.VALUES;
      case JSON_STRING -> JsonSql.TEXT;
      case JSON_SCHEMA -> JsonSql.schema(textConstant(call.arguments().get(1)).orElseThrow());
      case IDIOM -> "{0}";
      case HOST -> SparkLibrary.pattern(call);
      case BUILTIN -> throw new IllegalArgumentException("Spark asks for no rewrite");
      case TO_JSON ->
          SparkSpelling.let("encoded", "{0}", keep(ValueText.plain(true).json("encoded", first)));
    };
  }

  /** Halves a long chain, since Spark's analyser recurses once for each operator in a row. */
  private String connective(int from, int to) {
    int half = (from + to) / 2;
    return to - from == 1
        ? "{" + from + "}"
        : "(" + connective(from, half) + " " + call.op() + " " + connective(half, to) + ")";
  }

  private String placesAfterFirst() {
    return IntStream.range(1, call.arguments().size())
        .mapToObj(i -> "{" + i + "}")
        .collect(Collectors.joining(", "));
  }

  /** An argument as the {@code INT} that Spark wants, or the greatest one. */
  private String count(int argument) {
    OptionalLong known = wholeConstant(call.arguments().get(argument));
    return known.isPresent()
        ? Long.toString(Math.max(0, Math.min(known.getAsLong(), Integer.MAX_VALUE)))
        : "int(IF(# > 2147483647, 2147483647, #))".replace("#", "{" + argument + "}");
  }

  /** A position, where Spark has 0 for none. */
  private static String present(String position) {
    return "try_element_at(filter(array(" + position + "), p -> p > 0), 1)";
  }

  /**
   * Spark truncates towards a whole number, takes 2^63 for a long, and makes a large double an
   * infinite float.
   */
  private String narrow() {
    if (first == DOUBLE && type == FLOAT) {
      return "IF(abs(float({0})) = float('inf') AND abs({0}) != double('inf'), NULL, float({0}))";
    }
    if (first.isFloating() && type.isWhole()) {
      return "IF({0} < 9223372036854775808D, try_cast(round({0}) AS {T}), NULL)";
    }
    return first instanceof DecimalType && type.isWhole()
        ? "try_cast(round({0}) AS {T})"
        : "try_cast({0} AS {T})";
  }

  private String arithmetic(String operator, String function) {
    if (type.isFloating()) {
      return "({0} " + operator + " {1})";
    }
    return type instanceof DecimalType
        ? "try_cast(" + function + "({*}) AS {T})"
        : function + "({*})";
  }

  /** Spark rounds a double to a long, and a double beyond 2^52 is whole already. */
  private String toWhole(String rounded) {
    return first.isFloating()
        ? "IF(abs({0}) < 4503599627370496D, CAST(" + rounded + " AS {T}), {0})"
        : "try_cast(" + rounded + " AS {T})";
  }

  private String ordered(String operator) {
    return "("
        + NestedOrder.key("{0}", first, this::keep)
        + " "
        + operator
        + " "
        + NestedOrder.key("{1}", call.arguments().get(1).type(), this::keep)
        + ")";
  }

  private String sorted(DataType element) {
    return NestedOrder.matters(element)
        ? "array_sort(" + keyed("{0}", element) + ").v"
        : "array_sort({0})";
  }

  /** Each element that is not NULL as {@code v}, after the key that orders it. */
  private String keyed(String array, DataType element) {
    return "transform("
        + array
        + ", e -> IF(e IS NOT NULL, named_struct('k', "
        + NestedOrder.key("e", element, this::keep)
        + ", 'v', e), NULL))";
  }

  private String regex(Use use) {
    return textConstant(call.arguments().get(1))
        .map(pattern -> keep(SparkPatterns.constant(pattern, use)))
        .orElseGet(
            () ->
                SparkSpelling.let("written", "{1}", keep(SparkPatterns.computed("written", use))));
  }

  private String split() {
    if (textConstant(call.arguments().get(1)).map(SparkPatterns::mayMatchNothing).orElse(true)) {
      return SparkSpelling.let("piece", regex(Use.PIECES), SparkPatterns.pieces("{0}", "piece"));
    }
    return "split({0}, " + regex(Use.FIND) + ", -1)";
  }

  private String groups() {
    String regex = regex(Use.FIND);
    return "IF({0} IS NOT NULL, "
        + struct(i -> "regexp_extract({0}, " + regex + ", " + (i + 1) + ")")
        + ", NULL)";
  }

  private String struct(IntFunction<String> value) {
    return SparkSpelling.struct((StructType) type, this::keep, value);
  }

  private String member(int position) {
    return "."
        + identifier(
            first instanceof StructType struct
                ? Names.caseless(struct.names()).get(position)
                : position == 0 ? "months" : "micros");
  }
}
