package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.emulate.RustPatterns;
import dev.teckel.internal.plan.emulate.WholeDraws;
import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DataFusion's SQL for one call, after {@link Adaptations}. */
final class DataFusionPrimitives {

  private final Scalar.Call call;
  private final List<Scalar> arguments;
  private final DataType type;
  private final DataType first;
  private final List<String> verbatim = new ArrayList<>();

  DataFusionPrimitives(Scalar.Call call) {
    this.call = call;
    arguments = call.arguments();
    type = WireTypes.physical(call.type());
    first = arguments.isEmpty() ? SimpleType.NULL : WireTypes.physical(arguments.get(0).type());
  }

  Dialect.Template template() {
    return new Dialect.Template(pattern(), verbatim, false);
  }

  private String pattern() {
    String name = call.op().name().toLowerCase(Locale.ROOT);
    return switch (call.op()) {
      case AND, OR -> places(0, " " + call.op() + " ", "(", ")");
      case NOT -> "(NOT {0})";
      case IS_NULL -> "({0} IS NULL)";
      case COALESCE -> coalesce();
      case GREATEST, LEAST -> extreme(name);
      case EQUAL -> "({0} = {1})";
      case NOT_EQUAL -> "({0} <> {1})";
      case LESS -> compared("<");
      case LESS_OR_EQUAL -> compared("<=");
      case GREATER -> compared(">");
      case GREATER_OR_EQUAL -> compared(">=");
      case SAME ->
          isNested()
              ? "CASE WHEN {0} IS NULL OR {1} IS NULL THEN {0} IS NULL AND {1} IS NULL ELSE {0} = {1} END"
              : "({0} IS NOT DISTINCT FROM {1})";
      case IN ->
          IntStream.range(1, arguments.size())
              .mapToObj(this::member)
              .collect(Collectors.joining(", ", "(" + member(0) + " IN (", "))"));
      case RETYPE -> cast("{0}");
      case DRAW -> WholeDraws.isSeeded(call) ? "teckel_draw(make_array({*}))" : "random()";
      case WIDEN,
          NARROW,
          PARSE,
          ADD,
          SUBTRACT,
          MULTIPLY,
          DIVIDE,
          QUOTIENT,
          REMAINDER,
          NEGATE,
          ABS,
          BITWISE_NOT,
          FLOOR,
          CEIL,
          TRUNCATE,
          ROUND,
          POWER,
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
          CBRT ->
          DataFusionNumbers.pattern(call);
      // DataFusion 55 would take the text of the least number for the least text.
      case FORMAT -> "greatest(" + cast("{0}") + ")";
      case IS_NAN -> "isnan({0})";
      case CONCAT ->
          arguments.stream().allMatch(DataFusionPrimitives::isNeverNull)
              ? "concat({*})"
              : places(0, " || ", "(", ")");
      case UPPER, LOWER, REPLACE, REPEAT, REVERSE, STARTS_WITH, ENDS_WITH, CONTAINS, MD5, UUID ->
          name + "({*})";
      case TRIM -> "btrim({*})";
      case TRIM_START -> "ltrim({*})";
      case TRIM_END -> "rtrim({*})";
      case LENGTH ->
          cast(first == BINARY ? "octet_length(encode({0}, 'hex')) / 2" : "character_length({0})");
      case SUBSTRING -> "substr({*})";
      case POSITION -> cast("strpos({*})");
      case SPLIT ->
          "CASE WHEN {0} = '' THEN "
              + cast("make_array('')")
              + " WHEN {1} IS NOT NULL THEN "
              + cast("string_to_array({*})")
              + " END";
      case LIKE -> "({0} LIKE {1})";
      // DataFusion 55 takes `.*` itself for a test of whether there is a value.
      case REGEX_TEST -> "regexp_like({0}, " + literal(regex().equals(".*") ? "" : regex()) + ")";
      case REGEX_REPLACE ->
          "regexp_replace({0}, "
              + literal(regex())
              + ", "
              + literal(
                  RustPatterns.replacement(
                      ScalarFacts.textConstant(arguments.get(2)).orElseThrow()))
              + ", 'g')";
      case REGEX_EXTRACT ->
          firstMatch(
              "${" + (ScalarFacts.wholeConstant(arguments.get(2)).orElseThrow() + 1) + "}", "");

      case CHARACTER -> "chr({0})";
      case CODE_POINT -> "ascii({0})";
      case SHA2 ->
          "encode(sha"
              + ScalarFacts.wholeConstant(arguments.get(1)).orElseThrow()
              + "({0}), 'hex')";
      case BASE64 -> "encode({0}, 'base64pad')";
      case UNBASE64 -> "decode({0}, 'base64')";
      case HEX -> first == BINARY ? "upper(encode({0}, 'hex'))" : "upper(to_hex({0}))";
      case UTF8_ENCODE -> cast("{0}");
      case UTF8_DECODE -> cast("arrow_try_cast({0}, 'Utf8')");
      case TO_DAYS -> days();
      case FROM_DAYS ->
          "CASE WHEN {0} BETWEEN -2147483646 AND 2147483646 THEN "
              + cast("arrow_try_cast({0}, 'Int32')")
              + " END";
      case TO_MICROS ->
          first == DATE
              ? "CASE WHEN abs("
                  + days()
                  + ") < "
                  + Long.MAX_VALUE / Times.DAY
                  + " THEN "
                  + days()
                  + " * "
                  + Times.DAY
                  + " END"
              : cast("{0}");
      case FROM_MICROS -> cast("{0}");
      case YEAR, MONTH, DAY -> cast("date_part('" + name + "', {0})");
      case DAY_OF_YEAR -> cast("date_part('doy', {0})");
      case ISO_WEEK -> cast("date_part('week', {0})");
      case ARRAY -> cast("make_array({*})");
      case SIZE -> cast(first instanceof MapType ? "cardinality({0})" : "array_length({0})");
      case ELEMENT -> "array_element({0}, " + position("{1}") + ")";
      case SLICE ->
          "CASE WHEN {2} < 1 THEN array_slice({0}, 2, 1) ELSE array_slice({0}, "
              + position("{1}")
              + ", "
              + position("{2}")
              + ") END";
      case FLATTEN -> "flatten({0})";
      case INDEX_OF -> cast("array_position({*})");
      case SORT -> sorted(((ArrayType) type).element());
      case REVERSE_ARRAY -> "array_reverse({0})";
      case SERIES -> "generate_series({*})";
      case TRANSFORM -> cast("array_transform(" + (isPaired() ? pairs() : "{0}") + ", {1})");
      case FILTER ->
          isPaired()
              ? cast(
                  "array_transform(array_filter("
                      + pairs()
                      + ", {1}), pair -> get_field(pair, '1'))")
              : "array_filter({*})";
      case JOIN -> "array_to_string({*})";
      // It makes an empty map of a batch in which every array is NULL.
      case MAP ->
          arguments.stream().allMatch(DataFusionPrimitives::isNeverNull)
              ? cast("map({*})")
              : "CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN " + cast("map({*})") + " END";
      case MAP_KEYS, MAP_VALUES -> cast(name + "({0})");
      case MAP_GET ->
          "array_element(map_values({0}), arrow_cast(array_position(map_keys({0}), {1}), 'Int64'))";
      case STRUCT -> cast(struct((StructType) type, i -> "{" + i + "}"));
      // A struct that is NULL may hold anything in its fields.
      case FIELD ->
          "CASE WHEN {0} IS NOT NULL THEN get_field({0}, "
              + literal(
                  DataFusionSpelling.fieldNames((StructType) first)
                      .get((int) ScalarFacts.wholeConstant(arguments.get(1)).orElseThrow()))
              + ") END";
      case HOST ->
          "teckel_" + (type == STRING ? "string" : "array") + (arguments.size() - 1) + "({*})";
      case IDIOM ->
          Idiom.DISTINCT.is(call) && TypeTrees.isFlat(Composites.elementType(call))
              ? cast("array_distinct({2})")
              : "{0}";
      case REDUCE -> fold();
      case BUILTIN,
          REGEX_GROUPS,
          TRANSLATE,
          REGEX_EXTRACT_ALL,
          REGEX_SPLIT,
          MAKE_DATE,
          ADD_MONTHS,
          ZONE_OFFSET,
          JSON_PARSE,
          JSON_FIELDS,
          JSON_ELEMENTS,
          JSON_KEYS,
          JSON_VALUES,
          JSON_STRING,
          JSON_SCHEMA,
          TO_JSON ->
          throw new IllegalStateException(call.op() + " is rewritten before");
    };
  }

  private String keep(String sql) {
    verbatim.add(sql);
    return "{#" + (verbatim.size() - 1) + "}";
  }

  private String literal(String text) {
    return keep(DataFusionSpelling.string(text));
  }

  private String cast(String pattern) {
    return "arrow_cast(" + pattern + ", " + keep(DataFusionSpelling.type(type)) + ")";
  }

  /** Of a call that {@link Folds} has made. */
  private String fold() {
    String name = "teckel_fold" + ScalarFacts.wholeConstant(arguments.get(0)).orElseThrow();
    return cast(
        IntStream.range(1, arguments.size())
            .mapToObj(
                i ->
                    "arrow_cast({"
                        + i
                        + "}, "
                        + keep(DataFusionSpelling.type(arguments.get(i).type()))
                        + ")")
            .collect(Collectors.joining(", ", name + "(", ")")));
  }

  private String places(int from, String separator, String open, String close) {
    return IntStream.range(from, arguments.size())
        .mapToObj(i -> "{" + i + "}")
        .collect(Collectors.joining(separator, open, close));
  }

  /** In a list, the two zeros differ. */
  private String member(int index) {
    String place = "{" + index + "}";
    return first.isFloating() ? DataFusionSpelling.key(place, first) : place;
  }

  private static boolean isNeverNull(Scalar value) {
    return value instanceof Scalar.Constant constant
        ? constant.value() != null
        : value instanceof Scalar.Call inner
            && (inner.op() == Op.ARRAY
                || (inner.op() == Op.COALESCE
                    && inner.arguments().stream().anyMatch(DataFusionPrimitives::isNeverNull)));
  }

  /** DataFusion's own computes each value twice, which a chain of guards would compound. */
  private String coalesce() {
    if (arguments.size() > 2) {
      return "coalesce({*})";
    }
    return "CASE WHEN {0} IS NOT NULL THEN {0} ELSE {1} END";
  }

  private boolean isNested() {
    return TypeTrees.isNested(first);
  }

  /** The key of an argument, in a lambda so that no name of a field is searched for places. */
  private String key(String pattern, DataType of) {
    return DataFusionSpelling.let(
        "keyed",
        "arrow_cast(" + pattern + ", " + keep(DataFusionSpelling.type(of)) + ")",
        keep(DataFusionSpelling.key("keyed", of)));
  }

  private String compared(String symbol) {
    return isNested()
        ? "(" + key("{0}", first) + " " + symbol + " " + key("{1}", first) + ")"
        : "({0} " + symbol + " {1})";
  }

  private String extreme(String function) {
    if (!isNested()) {
      return function + "({*})";
    }
    return "array_element("
        + sorted("array_filter(make_array({*}), present -> present IS NOT NULL)", first)
        + ", "
        + (call.op() == Op.LEAST ? 1 : -1)
        + ")";
  }

  private String sorted(DataType element) {
    return TypeTrees.isNested(element)
        ? cast(sorted("{0}", element))
        : "array_sort({0}, 'ASC', 'NULLS LAST')";
  }

  private String sorted(String array, DataType element) {
    return "array_transform(array_sort(array_transform("
        + array
        + ", item -> named_struct('absent', item IS NULL, 'key', "
        + keep(DataFusionSpelling.key("item", element))
        + ", 'item', item))), ranked -> get_field(ranked, 'item'))";
  }

  /** DataFusion refuses a position beyond 32 bits. No array reaches this one. */
  private static String position(String place) {
    return "CASE WHEN " + place + " > 1073741824 THEN 1073741824 ELSE " + place + " END";
  }

  private String days() {
    return "arrow_cast(arrow_cast({0}, 'Int32'), 'Int64')";
  }

  static String positions(String array) {
    return "generate_series(1, arrow_cast(array_length(" + array + "), 'Int64'))";
  }

  private boolean isPaired() {
    return !((Scalar.Lambda) arguments.get(1))
        .parameters()
        .get(0)
        .type()
        .equals(Composites.elementType(arguments.get(0)));
  }

  private static String pairs() {
    return "arrays_zip({0}, " + positions("{0}") + ")";
  }

  private String struct(StructType struct, IntFunction<String> value) {
    List<String> names = DataFusionSpelling.fieldNames(struct);
    StringJoiner fields =
        new StringJoiner(", ", "named_struct(", ")").setEmptyValue("named_struct('#', NULL)");
    IntStream.range(0, names.size())
        .forEach(i -> fields.add(literal(names.get(i)) + ", " + value.apply(i)));
    return fields.toString();
  }

  private String regex() {
    return RustPatterns.of(ScalarFacts.textConstant(arguments.get(1)).orElseThrow());
  }

  /**
   * By replacing all of the text, since {@code regexp_match} leaves out a group that took no part.
   */
  private String firstMatch(String replacement, String otherwise) {
    return "CASE WHEN regexp_like({0}, "
        + literal(regex())
        + ") THEN regexp_replace({0}, "
        + literal("\\A(?s:.*?)(" + regex() + ")(?s:.*)")
        + ", "
        + literal(replacement)
        + ") WHEN {0} IS NOT NULL THEN "
        + literal(otherwise)
        + " END";
  }
}
