package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.Map;
import java.util.Optional;

/**
 * DuckDB's own function for a {@link LibraryFunction}, on the values where the two agree. The
 * arguments start at {@code {2}}.
 */
final class Library {
  /** A web address that has a host's name, no user, and only characters that need no escape. */
  private static final String USUAL_URL =
      "https?://(?:[A-Za-z0-9]+(?:-+[A-Za-z0-9]+)*\\.)*[A-Za-z][A-Za-z0-9]*(?::[0-9][0-9]?[0-9]?[0-9]?)?(?:[/?]REST)?(?:#REST)?"
          .replace("REST", "(?:[-A-Za-z0-9_.~!$&()*+,;=:@/?]|%[0-9A-Fa-f][0-9A-Fa-f])*");

  private static final String UP_TO_QUERY = "split_part(split_part({2}, '#', 1), '?', 1)";
  private static final Map<String, String> URL_PARTS =
      Map.of(
          "PROTOCOL", "split_part({2}, ':', 1)",
          "HOST", "split_part(split_part(" + UP_TO_QUERY + ", '/', 3), ':', 1)",
          "PATH", "regexp_extract({2}, '^[^/]*//[^/?#]*([^?#]*)', 1)",
          "QUERY",
              "CASE WHEN contains(split_part({2}, '#', 1), '?') THEN substring(split_part({2}, '#', 1), instr({2}, '?') + 1) END");

  private Library() {}

  /** {@code inJava} is the call that is right for every value. */
  static String pattern(Scalar.Call call, String inJava) {
    String name = ScalarFacts.textConstant(call.arguments().get(1)).orElseThrow();
    return switch (LibraryFunction.valueOf(name)) {
      case BIN -> "bin(CAST({2} AS BIGINT))";
      case SHA1 -> "sha1(unhex({2}))";
      case UNHEX ->
          "CASE WHEN regexp_full_match({2}, '[0-9A-Fa-f]*') THEN to_base64(unhex({2})) END";
      // DuckDB counts bytes.
      case LEVENSHTEIN ->
          "CASE WHEN strlen({2}) = length({2}) AND strlen({3}) = length({3})"
              + " THEN CAST(levenshtein({2}, {3}) AS VARCHAR) ELSE "
              + inJava
              + " END";
      case URL_ENCODE ->
          "replace(replace(replace(url_encode({2}), '%20', '+'), '%2A', '*'), '~', '%7E')";
      // Java mends bytes that are not UTF-8, and refuses a percent sign without its digits.
      case URL_DECODE ->
          "CASE WHEN regexp_full_match({2}, '(?:[^%]|%[0-7][0-9A-Fa-f])*')"
              + " THEN url_decode(replace({2}, '+', ' ')) ELSE "
              + inJava
              + " END";
      case PARSE_URL ->
          Optional.ofNullable(
                  URL_PARTS.get(ScalarFacts.textConstant(call.arguments().get(3)).orElseThrow()))
              .map(
                  part ->
                      "CASE WHEN regexp_full_match({2}, '"
                          + USUAL_URL
                          + "') THEN "
                          + part
                          + " ELSE "
                          + inJava
                          + " END")
              .orElse(inJava);
      default -> inJava;
    };
  }
}
