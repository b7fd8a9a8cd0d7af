package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.model.type.SimpleType.BINARY;

import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Polars' expression for each primitive that {@link Substitutes} leaves. None may raise for any
 * value, since it also sees the rows that take another branch.
 */
final class PolarsPrimitives {
  private PolarsPrimitives() {}

  static Tree of(Operands call) {
    return switch (call.op()) {
      case NOT -> call.get(0).not();
      case IS_NULL -> PolarsNested.lacks(call).orElseGet(() -> call.get(0).isNull());
      case EQUAL -> Orders.equal(call);
      case NOT_EQUAL -> Orders.equal(call).not();
      case SAME -> Orders.same(call);
      case LESS -> Orders.compare(call, "lt");
      case LESS_OR_EQUAL -> Orders.compare(call, "le");
      case GREATER -> Orders.compare(call, "gt");
      case GREATER_OR_EQUAL -> Orders.compare(call, "ge");
      case IN -> Orders.in(call);
      case GREATEST, LEAST -> Orders.extreme(call);
      case RETYPE -> call.get(0).cast(call.dtype());
      case WIDEN -> PolarsNumbers.widen(call);
      case NARROW -> PolarsNumbers.narrow(call);
      case PARSE -> Strings.parse(call);
      case FORMAT -> call.get(0).cast(Dtypes.TEXT);

      case ADD -> PolarsNumbers.arithmetic(call, "add");
      case SUBTRACT -> PolarsNumbers.arithmetic(call, "sub");
      case MULTIPLY -> PolarsNumbers.arithmetic(call, "mul");
      case DIVIDE -> PolarsNumbers.divide(call.get(0), call.get(1), call.block());
      case QUOTIENT -> binary(call, "truncdiv");
      case REMAINDER -> PolarsNumbers.remainder(call);
      case NEGATE -> call.get(0).call("neg");
      case ABS -> call.get(0).call("abs");
      case BITWISE_NOT -> call.get(0).not();
      case FLOOR -> PolarsNumbers.whole(call, "floor");
      case CEIL -> PolarsNumbers.whole(call, "ceil");
      case TRUNCATE -> PolarsNumbers.whole(call, "truncate");
      case ROUND -> Decimals.round(call);
      case POWER -> PolarsNumbers.power(call);
      case SQRT -> call.get(0).call("sqrt");
      case EXP -> call.get(0).call("exp");
      case LN -> call.get(0).call("log");
      case LOG10, LOG2, ATANH, CBRT -> PolarsNumbers.inC(call);
      case SIN, COS, TAN, SINH, COSH, TANH ->
          call.get(0).call(call.op().name().toLowerCase(Locale.ROOT));
      case ASIN, ACOS, ATAN, ASINH, ACOSH ->
          call.get(0).call("arc" + call.op().name().substring(1).toLowerCase(Locale.ROOT));
      case ATAN2 -> pl("arctan2", call.column(0), call.column(1));
      case IS_NAN -> call.get(0).call("is_nan");
      case DRAW -> PolarsNumbers.draw(call);

      case CONCAT ->
          call.type() == BINARY
              ? call.all().stream().reduce(Tree::plus).orElseThrow()
              : pl("concat_str", call.all());
      case UPPER -> call.get(0).call("str.to_uppercase");
      case LOWER -> call.get(0).call("str.to_lowercase");
      case TRIM_START -> Strings.trim(call, "str.strip_chars_start");
      case TRIM_END -> Strings.trim(call, "str.strip_chars_end");
      case TRIM -> Strings.trim(call, "str.strip_chars");
      case LENGTH -> whole(call, call.type(0) == BINARY ? "bin.size" : "str.len_chars");
      case SUBSTRING -> Strings.substring(call);
      case REPLACE -> Strings.replace(call);
      case TRANSLATE -> Strings.translate(call);
      case REPEAT -> Strings.repeat(call);
      case REVERSE -> Strings.reverse(call);
      case POSITION -> Strings.position(call);
      case STARTS_WITH -> call.subject().call("str.starts_with", call.get(1));
      case ENDS_WITH -> call.subject().call("str.ends_with", call.get(1));
      case CONTAINS -> call.subject().call("str.contains", call.get(1), named("literal", true));
      case SPLIT -> call.subject().call("str.split", call.get(1));
      case REGEX_TEST -> call.get(0).call("str.contains", PolarsPatterns.of(call));
      case REGEX_REPLACE -> PolarsPatterns.replace(call);
      case REGEX_EXTRACT -> PolarsPatterns.extract(call);
      case REGEX_GROUPS -> PolarsPatterns.groups(call);
      case REGEX_EXTRACT_ALL -> PolarsPatterns.extractAll(call);
      case REGEX_SPLIT ->
          call.get(0).call("str.split", PolarsPatterns.of(call), named("literal", false));
      case CODE_POINT -> Strings.codePoint(call);
      case BASE64 -> call.get(0).call("bin.encode", "base64");
      case UNBASE64 -> call.get(0).call("str.decode", "base64", named("strict", false));
      case HEX -> Strings.hex(call);
      case UTF8_ENCODE -> call.get(0).cast(call.dtype());
      case UUID -> uuid(call.block());

      case TO_DAYS -> whole(call, "to_physical");
      case FROM_DAYS -> call.get(0).tryCast(Dtypes.INT32).cast(call.dtype());
      case TO_MICROS -> Dates.toMicros(call);
      case FROM_MICROS -> Dates.fromMicros(call);
      case YEAR -> Dates.year(call);
      case MONTH -> Dates.part(call, "dt.month");
      case DAY -> Dates.part(call, "dt.day");
      case DAY_OF_YEAR -> Dates.part(call, "dt.ordinal_day");
      case ISO_WEEK -> Dates.part(call, "dt.week");

      case ARRAY -> PolarsNested.array(call);
      case SIZE -> whole(call, "list.len");
      case ELEMENT -> PolarsNested.element(call.subject(), call.bounded(1, 1).minus(1));
      case SLICE -> PolarsNested.slice(call);
      case FLATTEN -> PolarsNested.flatten(call);
      case INDEX_OF -> PolarsNested.indexOf(call);
      case SORT -> Orders.sortedList(call.get(0), Composites.elementType(call.scalar(0)));
      case REVERSE_ARRAY -> call.get(0).call("list.reverse");
      case SERIES -> PolarsNested.series(call);
      case TRANSFORM -> PolarsNested.transform(call);
      case FILTER -> PolarsNested.filter(call);
      case REDUCE -> PolarsNested.reduce(call);
      case JOIN -> call.subject().call("list.join", call.get(1));
      case MAP -> PolarsNested.map(call);
      case MAP_KEYS -> PolarsNested.part(call.get(0), 0);
      case MAP_VALUES -> PolarsNested.part(call.get(0), 1);
      case MAP_GET -> PolarsNested.lookUp(call);
      case STRUCT -> PolarsNested.struct(call.all());
      case FIELD -> PolarsNested.field(call.get(0), call.constant(1));
      case HOST -> host(call);
      case IDIOM -> PolarsNested.idiom(call);

      case BUILTIN,
          AND,
          OR,
          COALESCE,
          LIKE,
          CHARACTER,
          MD5,
          SHA2,
          UTF8_DECODE,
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
          throw new IllegalStateException(call.op() + " is replaced before this point");
    };
  }

  private static Tree binary(Operands call, String method) {
    return call.get(0).call(method, call.get(1));
  }

  private static Tree whole(Operands call, String method) {
    return call.get(0).call(method).cast(call.dtype());
  }

  /** Polars 2.1 calls a function of constants once for all rows, so it gets the row's number. */
  private static Tree uuid(Block block) {
    Tree row =
        block.column(Tree.pl("int_range", Tree.pl("len")).cast(Dtypes.of(SimpleType.STRING)));
    return block.compile(HostFunction.UUID.of(block.variable(row, SimpleType.STRING)));
  }

  private static Tree host(Operands call) {
    List<Tree> columns = IntStream.range(1, call.count()).mapToObj(call::column).toList();
    return call.block().column(helper("host", call.text(0).orElseThrow(), columns, call.dtype()));
  }
}
