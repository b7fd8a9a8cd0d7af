package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB's SQL for each {@link Builtin}, whose arguments start at {@code {1}}. */
final class Builtins {
  private static final int VALUES_PER_BUCKET = 8;

  private Builtins() {}

  static String pattern(Scalar.Call call) {
    List<Scalar> arguments = call.arguments();
    // A timestamp with a zone would go through ICU, which is several times slower.
    String moment =
        arguments.get(1).type() == SimpleType.TIMESTAMP ? "make_timestamp(epoch_us({1}))" : "{1}";
    return switch (Builtin.valueOf(ScalarFacts.textConstant(arguments.get(0)).orElseThrow())) {
      case STRPTIME ->
          call.type() == SimpleType.TIMESTAMP
              ? "make_timestamptz(epoch_us(try_strptime({1}, {2})))"
              : "CAST(try_strptime({1}, {2}) AS {T})";
      case STRFTIME -> "strftime(" + moment + ", {2})";
      case TIMESTAMP_TEXT -> "CAST(" + moment + " AS VARCHAR)";
      case LAST_DAY -> "last_day({1})";
      case JSON_VALID -> "json_valid({1})";
      case JSON_TEXT_AT -> "json_extract_string({1}, {2})";
      case GROUPED ->
          "format('{:,." + ScalarFacts.wholeConstant(arguments.get(2)).orElseThrow() + "f}', {1})";
      case BIT_COUNT -> "CAST(bit_count({1}) AS {T})";
      case PRINTF -> "printf(" + places(arguments) + ")";
      case REDUCE -> "list_aggregate({1}, {2})";
      case SORT_NULLS_FIRST -> "list_sort({1}, 'ASC', 'NULLS FIRST')";
      case SORT_DESCENDING -> "list_sort({1}, 'DESC', 'NULLS LAST')";
      case LAST_CODE_POINT -> "ascii(({1})[-1])";
      case CONCAT_WS -> "concat_ws(" + places(arguments) + ")";
      case IN_HASHED -> hashed(ScalarFacts.wholeConstant(arguments.get(3)).orElseThrow());
      case SORT_KEY -> "create_sort_key(" + places(arguments) + ")";
      case TRANSIENT -> "invoke(lambda unused: {1}, true)";
    };
  }

  private static String places(List<Scalar> arguments) {
    return IntStream.range(1, arguments.size())
        .mapToObj(i -> "{" + i + "}")
        .collect(Collectors.joining(", "));
  }

  /**
   * The buckets are a constant, which DuckDB computes once. It deals the values in two rounds,
   * since one would take time in the square of their number.
   */
  private static String hashed(long values) {
    long side = (long) Math.sqrt((double) values / VALUES_PER_BUCKET) + 1;
    return ("list_contains(list_extract(invoke(lambda items: flatten(list_transform(range(SIDE), lambda high:"
            + " invoke(lambda part: list_transform(range(SIDE), lambda low:"
            + " list_filter(part, lambda item: hash(item) % SIDE::UBIGINT = low)),"
            + " list_filter(items, lambda item: hash(item) // SIDE::UBIGINT % SIDE::UBIGINT = high)))), {2}),"
            + " CAST(hash({1}) % CAST(SIDE * SIDE AS UBIGINT) AS BIGINT) + 1), {4})")
        .replace("SIDE", Long.toString(side));
  }
}
