package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.Spelling.fill;
import static dev.teckel.internal.spark.sql.Spelling.literal;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes Java's regular expressions, which Spark runs, match as the plan's do: only LF ends a line,
 * and {@code $} is the very end.
 */
final class Patterns {
  private static final String FLAGS = "(?du)";
  private static final String SEVERAL_LINES = "\\(\\?[a-zA-Z]*m";

  /**
   * A {@code $} that is neither quoted, escaped nor in a class, after the text since the last one.
   */
  private static final String END =
      "(?s)\\G((?:\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\[\\^?\\]?(?:\\\\.|[^\\]])*+\\]|[^$])*+)\\$";

  private static final String VERY_END = "$1\\\\z";

  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\.");

  /** Java's word boundary knows letters beyond ASCII, and its spaces include the vertical tab. */
  private static final Map<String, String> NARROWER =
      Map.of(
          "\\b", "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))",
          "\\B", "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))",
          "\\s", "[ \\t\\n\\f\\r]",
          "\\S", "[^ \\t\\n\\f\\r]");

  private Patterns() {}

  static String constant(String written) {
    if (written.isEmpty()) {
      // Only at this very pattern does Spark split into characters with no empty piece after them.
      return written;
    }
    String pattern =
        ESCAPE
            .matcher(written)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        NARROWER.getOrDefault(escape.group(), escape.group())));
    return FLAGS
        + (Pattern.compile(SEVERAL_LINES).matcher(pattern).find()
            ? pattern
            : pattern.replaceAll(END, VERY_END));
  }

  /** NULL for an invalid pattern, which Spark can tell without raising only by reflection. */
  static String computed(String sql) {
    return fill(
        "IF({0} IS NULL, NULL, try_reflect('java.util.regex.Pattern', 'compile', concat({1}, IF(regexp_like({0}, {2}), {0}, regexp_replace({0}, {3}, {4})))))",
        sql, literal(FLAGS), literal(SEVERAL_LINES), literal(END), literal(VERY_END));
  }

  /** Java's form of a replacement that has {@code \1} for a group. */
  static String replacement(String sql) {
    return "regexp_replace(replace("
        + sql
        + ", '$', r'\\$'), r'\\G((?:[^\\\\]|\\\\[^0-9])*+)\\\\([0-9])', r'$1\\$$2')";
  }
}
