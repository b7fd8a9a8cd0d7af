package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.plan.value.Json;
import java.util.function.UnaryOperator;

/**
 * Keeps the digits of {@link Json#LONG_NUMBER}s. DuckDB 2.0 writes each JSON fraction anew from a
 * double, unless no double reaches it. So such a number has a huge exponent while it passes
 * through. Within a string, the exponent comes and goes just the same.
 */
final class LongNumbers {
  private static final String EXPONENT = "E+990099";
  private static final String FOUND = "(" + Json.LONG_NUMBER + ")(\\s*(?:[,\\]}]|$))";

  private LongNumbers() {}

  /**
   * A template that makes text of the JSON in {@code {0}}.
   *
   * @param keep makes SQL a part of a template
   */
  static String inText(String template, UnaryOperator<String> keep) {
    // Compact text comes back as it was, which is quicker to see than that it has no such number.
    return "invoke(lambda respelled: "
        + where("respelled <> {0}", "respelled", unmarked(marked(template, keep)), keep)
        + ", "
        + template
        + ")";
  }

  /** The same, for a list of texts. */
  static String inList(String template, UnaryOperator<String> keep) {
    return where(
        "contains({0}, '.')",
        template,
        "list_transform(" + marked(template, keep) + ", lambda part: " + unmarked("part") + ")",
        keep);
  }

  private static String where(
      String suspect, String usual, String exact, UnaryOperator<String> keep) {
    return String.format(
        "CASE WHEN %s AND regexp_matches({0}, %s) THEN %s ELSE %s END",
        suspect, keep.apply(SqlQuoting.string(Json.LONG_NUMBER)), exact, usual);
  }

  private static String marked(String template, UnaryOperator<String> keep) {
    String arguments =
        SqlQuoting.string(FOUND) + ", " + SqlQuoting.string("\\1" + EXPONENT + "\\2");
    return template.replace("{0}", "regexp_replace({0}, " + keep.apply(arguments) + ", 'g')");
  }

  private static String unmarked(String sql) {
    return "replace(" + sql + ", '" + EXPONENT + "', '')";
  }
}
