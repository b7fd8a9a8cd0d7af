package dev.teckel.internal.duckdb.sql;

import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.write.DuckDbText;
import dev.teckel.internal.duckdb.write.ScalarText;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.sql.Dialect.Template;
import dev.teckel.internal.plan.value.Json;
import dev.teckel.internal.plan.value.Zones;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB's SQL for each primitive. {@code {T}} stands for the type of the result. */
final class Templates {
  /** Where Unicode's full case mapping differs from the simple one that DuckDB 2.0 has. */
  private static final String SPECIAL_UPPER =
      "'[\\x{DF}\\x{149}\\x{1F0}\\x{390}\\x{3B0}\\x{587}\\x{1E96}-\\x{1E9A}\\x{1F50}-\\x{1FFC}\\x{FB00}-\\x{FB17}]'";

  private static final String SPECIAL_LOWER = "contains({0}, chr(304)) OR contains({0}, chr(931))";

  private static final String ASCII = "strlen({0}) = length({0})";

  private Templates() {}

  static Template of(Scalar.Call call) {
    List<String> verbatim = new ArrayList<>();
    UnaryOperator<String> keep =
        sql -> {
          verbatim.add(sql);
          return "{#" + (verbatim.size() - 1) + "}";
        };
    String pattern = pattern(call, keep);
    // TRY takes no volatile operand, and would hide its failure if it did.
    return new Template(
        pattern.contains("{T}")
            ? pattern.replace("{T}", keep.apply(PhysicalTypes.of(call.type())))
            : pattern,
        verbatim,
        pattern.contains("TRY("));
  }

  private static String pattern(Scalar.Call call, UnaryOperator<String> keep) {
    List<Scalar> arguments = call.arguments();
    DataType first = arguments.isEmpty() ? SimpleType.NULL : arguments.get(0).type();
    DataType type = call.type();
    return switch (call.op()) {
      case AND, OR -> places(0, arguments.size(), " " + call.op() + " ", "(", ")");
      case NOT -> "(NOT {0})";
      case IS_NULL -> "({0} IS NULL)";
      case COALESCE, GREATEST, LEAST -> call.op().name().toLowerCase(Locale.ROOT) + "({*})";
      case EQUAL -> Comparison.pattern(call, "=", keep);
      case NOT_EQUAL -> Comparison.pattern(call, "<>", keep);
      case LESS -> Comparison.pattern(call, "<", keep);
      case LESS_OR_EQUAL -> Comparison.pattern(call, "<=", keep);
      case GREATER -> Comparison.pattern(call, ">", keep);
      case GREATER_OR_EQUAL -> Comparison.pattern(call, ">=", keep);
      case SAME -> Comparison.pattern(call, "IS NOT DISTINCT FROM", keep);
      case IN -> places(1, arguments.size(), ", ", "({0} IN (", "))");
      case RETYPE -> "{0}";
      case WIDEN -> "CAST({0} AS {T})";
      case NARROW -> "TRY_CAST({0} AS {T})";
      case PARSE -> parse(type);
      case FORMAT -> format(first);
      case ADD -> arithmetic(call, "+");
      case SUBTRACT -> arithmetic(call, "-");
      case MULTIPLY -> arithmetic(call, "*");
      case DIVIDE -> "({0} / {1})";
      case QUOTIENT -> isPositive(arguments.get(1)) ? "({0} // {1})" : "TRY({0} // {1})";
      case REMAINDER ->
          isPositive(arguments.get(1)) && type.isWhole()
              ? "({0} % {1})"
              : "TRY(CAST({0} % {1} AS {T}))";
      // DuckDB widens the least number of a type, if it is a constant.
      case NEGATE -> type.isWhole() ? "TRY(CAST(-{0} AS {T}))" : "(-{0})";
      case ABS -> type.isWhole() ? "TRY(abs({0}))" : "abs({0})";
      case BITWISE_NOT -> "(~{0})";
      case FLOOR -> "TRY_CAST(floor({0}) AS {T})";
      case CEIL -> "TRY_CAST(ceil({0}) AS {T})";
      case TRUNCATE -> "CAST(trunc({0}) AS {T})";
      case ROUND -> round(first, ScalarFacts.wholeConstant(arguments.get(1)).orElseThrow());
      case POWER -> "pow({0}, {1})";
      case SQRT, EXP, LN, LOG10, LOG2 -> call.op().name().toLowerCase(Locale.ROOT) + "({0})";
      case SIN, COS, TAN, ASIN, ACOS, ATAN, ATAN2, SINH, COSH, TANH, ASINH, ACOSH, ATANH, CBRT ->
          call.op().name().toLowerCase(Locale.ROOT) + "({*})";
      case IS_NAN -> "isnan({0})";
      case DRAW -> "((hash(hash({*})) >> 11) / 9007199254740992::DOUBLE)";
      case CONCAT -> places(0, arguments.size(), " || ", "(", ")");
      case UPPER ->
          cased(
              call,
              "upper",
              "CASE WHEN NOT "
                  + ASCII
                  + " THEN regexp_matches({0}, "
                  + keep.apply(SPECIAL_UPPER)
                  + ") END");
      case LOWER -> cased(call, "lower", SPECIAL_LOWER);
      case TRIM -> "trim({0}, {1})";
      case TRIM_START -> "ltrim({0}, {1})";
      case TRIM_END -> "rtrim({0}, {1})";
      case LENGTH -> first == BINARY ? "octet_length({0})" : "length({0})";
      case SUBSTRING, REPLACE, TRANSLATE, REPEAT, STARTS_WITH, ENDS_WITH, CONTAINS, MD5 ->
          call.op().name().toLowerCase(Locale.ROOT) + "({*})";
      // DuckDB reverses by grapheme, and we by code point.
      case REVERSE ->
          "CASE WHEN "
              + ASCII
              + " THEN reverse({0}) ELSE list_aggregate(list_reverse(regexp_extract_all({0}, '(?s).')), 'string_agg', '') END";
      case POSITION -> "instr({0}, {1})";
      case SPLIT -> "string_split({0}, {1})";
      case LIKE ->
          ScalarFacts.textConstant(arguments.get(1))
                  .filter(like -> !like.contains("\\"))
                  .isPresent()
              ? "({0} LIKE {1})"
              : "({0} LIKE {1} ESCAPE '\\')";
      case REGEX_TEST -> regex(call, "regexp_matches({*})");
      case REGEX_REPLACE -> regex(call, "regexp_replace({*}, 'g')");
      case REGEX_EXTRACT -> regex(call, "regexp_extract({0}, {1}, CAST({2} AS INTEGER))");
      case REGEX_GROUPS ->
          "regexp_extract({*}, ["
              + ((StructType) type)
                  .names().stream().map(SqlQuoting::string).collect(Collectors.joining(", "))
              + "])";
      case REGEX_EXTRACT_ALL -> regex(call, "regexp_extract_all({*}, 1)");
      // DuckDB 2.0 takes a NULL pattern for one that never matches.
      case REGEX_SPLIT ->
          ScalarFacts.textConstant(arguments.get(1)).isPresent()
              ? "regexp_split_to_array({*})"
              : "CASE WHEN {1} IS NOT NULL THEN TRY(regexp_split_to_array({*})) END";
      case CHARACTER -> "chr(CAST({0} AS INTEGER))";
      case CODE_POINT -> "unicode({0})";
      case SHA2 ->
          arguments.get(1).equals(whole(256))
              ? "sha256({0})"
              : JavaFunctions.SHA + "(hex({0}), 'SHA-' || {1})";
      case BASE64 -> "to_base64({0})";
      // DuckDB 2.0.0 passes over a character after the padding (agreement/duckdb-functions).
      case UNBASE64 ->
          "CASE WHEN ends_with({0}, '=') OR NOT contains({0}, '=') THEN TRY(from_base64({0})) END";
      case HEX -> "hex({0})";
      case UTF8_ENCODE -> "encode({0})";
      case UTF8_DECODE -> "TRY(decode({0}))";
      case UUID -> "CAST(uuid() AS VARCHAR)";
      case TO_DAYS -> "({0} - DATE '1970-01-01')";
      case FROM_DAYS -> "TRY(DATE '1970-01-01' + CAST({0} AS INTEGER))";
      case TO_MICROS -> first == DATE ? "TRY(epoch_us({0}))" : "epoch_us({0})";
      case FROM_MICROS ->
          type == TIME
              ? "(TIME '00:00:00' + to_microseconds({0}))"
              : type == TIMESTAMP ? "TRY(make_timestamptz({0}))" : "TRY(make_timestamp({0}))";
      case YEAR, MONTH, DAY -> call.op().name().toLowerCase(Locale.ROOT) + "({0})";
      case DAY_OF_YEAR -> "dayofyear({0})";
      case ISO_WEEK -> "week({0})";
      case MAKE_DATE -> "TRY(make_date({*}))";
      case ADD_MONTHS -> "TRY(CAST({0} + to_months(CAST({1} AS INTEGER)) AS DATE))";
      case ZONE_OFFSET -> zoneOffset(arguments.get(1), keep);
      case ARRAY -> arguments.isEmpty() ? "CAST([] AS {T})" : "[{*}]";
      case SIZE -> first instanceof MapType ? "CAST(cardinality({0}) AS BIGINT)" : "len({0})";
      case ELEMENT -> "list_extract({0}, {1})";
      case SLICE -> "list_slice({0}, {1}, {2})";
      case FLATTEN -> "flatten({0})";
      case INDEX_OF -> "CAST(list_position({0}, {1}) AS BIGINT)";
      case SORT -> "list_sort({0}, 'ASC', 'NULLS LAST')";
      case REVERSE_ARRAY -> "list_reverse({0})";
      case SERIES -> "generate_series({*})";
      case TRANSFORM -> "list_transform({*})";
      case FILTER -> "list_filter({*})";
      // DuckDB 2.0.0 folds a constant array once for all rows, whatever the lambda calls
      // (agreement/duckdb-functions).
      case REDUCE ->
          ScalarFacts.varies(arguments.get(1))
              ? places(
                  1,
                  arguments.size(),
                  ", ",
                  "list_reduce(list_filter({0}, lambda unused: random() < 2), ",
                  ")")
              : "list_reduce({*})";
      case JOIN ->
          "CASE WHEN len({0}) > 0 THEN "
              + (ScalarFacts.textConstant(arguments.get(1)).isPresent()
                  ? "list_aggregate({0}, 'string_agg', {1})"
                  : "list_reduce({0}, lambda joined, piece: joined || {1} || piece) || left({1}, 0)")
              + " WHEN len({0}) = 0 THEN left({1}, 0) END";
      case MAP -> "map({0}, {1})";
      case MAP_KEYS -> "map_keys({0})";
      case MAP_VALUES -> "map_values({0})";
      case MAP_GET -> "map_extract_value({0}, {1})";
      case STRUCT -> struct((StructType) type, keep);
      case FIELD -> field(arguments.get(0), arguments.get(1), keep);
      case JSON_PARSE ->
          "CASE WHEN NOT json_valid({0}) THEN NULL WHEN NOT regexp_matches({0}, "
              + keep.apply(SqlQuoting.string(Json.TRAILING_COMMA))
              + ") OR NOT regexp_matches({0}, "
              + keep.apply(SqlQuoting.string(Json.OUTSIDE_STRINGS + Json.TRAILING_COMMA))
              + ") THEN "
              + LongNumbers.inText("CAST(json({0}) AS VARCHAR)", keep)
              + " END";
      case JSON_FIELDS ->
          LongNumbers.inList(
              "CAST(json_extract({0}, "
                  + keep.apply(pointers(arguments.subList(1, arguments.size())))
                  + ") AS VARCHAR[])",
              keep);
      case JSON_ELEMENTS ->
          LongNumbers.inList("CAST(json_extract({0}, '$[*]') AS VARCHAR[])", keep);
      case JSON_KEYS -> "json_keys({0})";
      case JSON_VALUES -> LongNumbers.inList("CAST(json_extract({0}, '$.*') AS VARCHAR[])", keep);
      case JSON_STRING ->
          "CASE WHEN starts_with({0}, '\"') THEN json_extract_string({0}, '$') WHEN {0} <> 'null' THEN {0} END";
      case JSON_SCHEMA -> JavaFunctions.JSON_SCHEMA + "({*})";
      case IDIOM -> "{0}";
      case BUILTIN -> Builtins.pattern(call);
      case HOST ->
          Library.pattern(
              call, places(1, arguments.size(), ", ", JavaFunctions.LIBRARY + "(", ")"));
      case TO_JSON ->
          "list_transform([{0}], lambda encoded: "
              + keep.apply("CAST(" + DuckDbText.jsonOf("encoded", first, true) + " AS VARCHAR)")
              + ")[1]";
    };
  }

  private static String places(int from, int to, String separator, String open, String close) {
    return IntStream.range(from, to)
        .mapToObj(i -> "{" + i + "}")
        .collect(Collectors.joining(separator, open, close));
  }

  private static boolean isPositive(Scalar value) {
    return ScalarFacts.wholeConstant(value).orElse(0) > 0;
  }

  /** A constant pattern was checked when it was bound. */
  private static String regex(Scalar.Call call, String sql) {
    return call.arguments().get(1) instanceof Scalar.Constant ? sql : "TRY(" + sql + ")";
  }

  /** A second argument says that the text is ASCII. */
  private static String cased(Scalar.Call call, String function, String isSpecial) {
    return call.arguments().size() > 1
        ? function + "({0})"
        : "CASE WHEN "
            + isSpecial
            + " THEN "
            + JavaFunctions.RECASE
            + "({0}, '"
            + function
            + "') ELSE "
            + function
            + "({0}) END";
  }

  /**
   * Reading text as a decimal of more than 18 digits is fifteen times slower, so the narrow type is
   * tried first.
   */
  private static String parse(DataType type) {
    if (type instanceof DecimalType decimal && decimal.precision() > 18 && decimal.scale() <= 12) {
      return "coalesce(CAST(TRY_CAST({0} AS DECIMAL(18,"
          + decimal.scale()
          + ")) AS {T}), TRY_CAST({0} AS {T}))";
    }
    return "TRY_CAST({0} AS {T})";
  }

  /** DuckDB leaves out the zero of a decimal that has no digit before the point. */
  private static String format(DataType type) {
    if (type.isFloating()) {
      return ScalarText.finite("{0}", type);
    }
    if (type == SimpleType.DATE) {
      return "CASE WHEN {0} < DATE '0001-01-01' AND isfinite({0}) THEN "
          + ScalarText.earlyDate("{0}")
          + " ELSE CAST({0} AS VARCHAR) END";
    }
    return type instanceof DecimalType decimal && decimal.precision() == decimal.scale()
        ? "replace(CAST({0} AS VARCHAR), '.', '0.')"
        : "CAST({0} AS VARCHAR)";
  }

  /**
   * DuckDB keeps a product in 18 digits unless an operand is wider, and fails where the exact
   * result has more than 38.
   */
  private static String arithmetic(Scalar.Call call, String symbol) {
    if (call.type().isFloating()) {
      return "({0} " + symbol + " {1})";
    }
    if (!(call.type() instanceof DecimalType result)) {
      return "TRY({0} " + symbol + " {1})";
    }
    DecimalType left = (DecimalType) call.arguments().get(0).type();
    DecimalType right = (DecimalType) call.arguments().get(1).type();
    String wide =
        result.precision() > 18 && left.precision() <= 18
            ? "CAST({0} AS DECIMAL(19," + left.scale() + "))"
            : "{0}";
    String plain = "CAST(" + wide + " " + symbol + " {1} AS {T})";
    if (result.precision() < DecimalType.MAX_PRECISION) {
      return plain;
    }
    // Outside a CASE, DuckDB would make the texts for every row, since a guard shows them too.
    String exact =
        "CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN TRY_CAST("
            + JavaFunctions.DECIMAL
            + "(CAST({0} AS VARCHAR), '"
            + call.op()
            + "', CAST({1} AS VARCHAR), '"
            + result.scale()
            + "') AS {T}) END";
    return call.op() == Op.MULTIPLY && left.scale() + right.scale() > DecimalType.MAX_PRECISION
        ? exact
        : "coalesce(TRY(" + plain + "), " + exact + ")";
  }

  /**
   * The decimal has a digit to spare, for rounding up. Beyond its digits DuckDB 2.0.0 rounds even
   * NULL to zero (agreement/duckdb-functions).
   */
  private static String round(DataType type, long scale) {
    DecimalType roomy =
        type instanceof DecimalType decimal
            ? new DecimalType(
                Math.min(decimal.precision() + 1, DecimalType.MAX_PRECISION), decimal.scale())
            : new DecimalType(DecimalType.MAX_PRECISION, 0);
    return scale < roomy.scale() - roomy.precision()
        ? "CASE WHEN {0} IS NOT NULL THEN CAST(0 AS {T}) END"
        : "TRY(CAST(round(" + DuckDbDialect.cast("{0}", roomy) + ", CAST({1} AS INTEGER)) AS {T}))";
  }

  /**
   * ICU raises for a zone that it does not know even under TRY, so only a checked name goes to it.
   */
  private static String zoneOffset(Scalar zone, UnaryOperator<String> keep) {
    return ScalarFacts.textConstant(zone)
        .flatMap(Zones::parse)
        .filter(id -> !id.getRules().isFixedOffset())
        .map(
            id ->
                "TRY(epoch_us(timezone("
                    + keep.apply(SqlQuoting.string(id.getId()))
                    + ", make_timestamptz({0}))) - {0})")
        .orElse("CAST(" + JavaFunctions.ZONE_OFFSET + "(CAST({0} AS VARCHAR), {1}) AS BIGINT)");
  }

  private static String struct(StructType type, UnaryOperator<String> keep) {
    List<String> names = PhysicalTypes.fieldNames(type);
    return names.isEmpty()
        ? "CAST(row(NULL) AS {T})"
        : IntStream.range(0, names.size())
            .mapToObj(i -> keep.apply(SqlQuoting.identifier(names.get(i))) + " := {" + i + "}")
            .collect(Collectors.joining(", ", "struct_pack(", ")"));
  }

  /** DuckDB 2.0.0 gives no type to a field of a constant NULL (agreement/duckdb-functions). */
  private static String field(Scalar struct, Scalar position, UnaryOperator<String> keep) {
    String name =
        PhysicalTypes.fieldNames((StructType) struct.type())
            .get((int) ScalarFacts.wholeConstant(position).orElseThrow());
    String field = "struct_extract({0}, " + keep.apply(SqlQuoting.string(name)) + ")";
    return ScalarFacts.columns(struct).isEmpty() ? "CAST(" + field + " AS {T})" : field;
  }

  /** JSON pointers, in which no character of a key has a meaning once two are escaped. */
  private static String pointers(List<Scalar> keys) {
    return keys.stream()
        .map(
            key ->
                SqlQuoting.string(
                    "/"
                        + ScalarFacts.textConstant(key)
                            .orElseThrow()
                            .replace("~", "~0")
                            .replace("/", "~1")))
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
