package dev.teckel.internal.spark.sql;

import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spark's own function for each {@link LibraryFunction}, whose arguments start at {@code {2}}. */
final class SparkLibrary {
  private static final int FIRST = 2;

  private static final String LONGEST_RUN =
      """
      aggregate(split({2}, ','), named_struct('word', ',', 'seen', 0, 'run', 0, 'longest', 0, 'ends', 0), \
      (past, word) -> named_struct('word', word, 'seen', past.seen + 1, 'run', RUN, \
      'longest', greatest(past.longest, RUN), 'ends', IF(RUN > past.longest, past.seen + 1, past.ends))).ends\
      """
          .replace("RUN", "IF(word = past.word, past.run + 1, 1)");

  private SparkLibrary() {}

  static String pattern(Scalar.Call call) {
    LibraryFunction function = LibraryFunction.valueOf(constant(call, 1));
    String name = function.name().toLowerCase(Locale.ROOT);
    String sql =
        switch (function) {
          case BIN -> "bin(bigint({2}))";
          case SHIFTLEFT, SHIFTRIGHT, SHIFTRIGHTUNSIGNED ->
              name + "(" + number(call) + ", int({3}))";
          case BIT_AND -> fold("-1L", "&");
          case BIT_OR -> fold("0L", "|");
          case BIT_XOR -> fold("0L", "^");
          case LONGEST_RUN -> LONGEST_RUN;
          case BROUND -> "bround(" + number(call) + ", " + constant(call, 3) + ")";
          case FORMAT_NUMBER, TO_CHAR -> name + "(" + number(call) + ", {3})";
          case TO_NUMBER -> "try_to_number({2}, {3})";
          case FORMAT_STRING ->
              "format_string("
                  + String.join(
                      ", ",
                      Stream.concat(Stream.of("{2}"), typed(call, FIRST + 1).stream()).toList())
                  + ")";
          case HASH, XXHASH64 -> name + "(" + String.join(", ", typed(call, FIRST)) + ")";
          case ICEBERG_HASH -> IcebergHash.of(constant(call, 3), "{2}");
          case SHA1, CRC32 -> name + "(unhex({2}))";
          case UNHEX -> "base64(unhex({2}))";
          case LEVENSHTEIN -> "levenshtein({2}, {3})";
          case SUBSTRING_INDEX -> "substring_index({2}, {3}, int({4}))";
          case MASK -> mask(call);
          case URL_ENCODE -> "url_encode({2})";
          case URL_DECODE -> "try_url_decode({2})";
          case PARSE_URL -> "try_parse_url({2}, {3})";
        };
    return "CAST(" + sql + " AS STRING)";
  }

  /** Spark 4.0 takes a character beyond 16 bits for two, so text with one goes one at a time. */
  private static String mask(Scalar.Call call) {
    List<String> marks =
        IntStream.rangeClosed(3, 6)
            .mapToObj(i -> constant(call, i).isEmpty() ? "NULL" : "{" + i + "}")
            .toList();
    String singly =
        "array_join(transform(regexp_extract_all({2}, '(?s).', 0), letter -> coalesce(CASE"
            + " WHEN letter RLIKE r'\\p{Lu}' THEN %s"
            + " WHEN letter RLIKE r'\\p{Ll}' THEN %s"
            + " WHEN letter RLIKE r'\\p{Nd}' THEN %s ELSE %s END, letter)), '')";
    boolean wideMark = IntStream.rangeClosed(3, 6).anyMatch(i -> constant(call, i).length() > 1);
    return wideMark
        ? singly.formatted(marks.toArray())
        : "IF({2} RLIKE r'[^\\x00-\\uFFFF]', "
            + singly.formatted(marks.toArray())
            + ", mask({2}, "
            + String.join(", ", marks)
            + "))";
  }

  private static String constant(Scalar.Call call, int index) {
    return ScalarFacts.textConstant(call.arguments().get(index)).orElseThrow();
  }

  private static String fold(String start, String operator) {
    return "aggregate(split({2}, ','), "
        + start
        + ", (bits, digits) -> bits "
        + operator
        + " try_cast(digits AS BIGINT))";
  }

  private static String number(Scalar.Call call) {
    return read("{2}", constant(call, 4));
  }

  private static List<String> typed(Scalar.Call call, int from) {
    return IntStream.iterate(from, i -> i < call.arguments().size(), i -> i + 2)
        .mapToObj(i -> read("substr(nullif({" + (i + 1) + "}, ''), 2)", constant(call, i)))
        .toList();
  }

  private static String read(String sql, String type) {
    return type.equals("binary") ? "unhex(" + sql + ")" : "try_cast(" + sql + " AS " + type + ")";
  }
}
