package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes Java's regular expressions, which Spark runs, match as RE2's do: only LF ends a line,
 * {@code $} is the very end, and words and spaces are those of ASCII.
 */
final class SparkPatterns {
  private static final String FLAGS = "(?du)";
  private static final String SEVERAL_LINES = "\\(\\?[a-zA-Z]*m";
  private static final String ESCAPES = "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPx]\\{\\w*\\}|\\\\.";
  private static final String CLASS_START = "\\[\\^?+\\]?+";
  private static final String TOKENS = ESCAPES + "|" + CLASS_START + "(?:\\\\.|[^\\]])*+\\]";

  /** What RE2 lacks or reads in another way: escapes, groups, flags, quantifiers and classes. */
  private static final String NOT_COMMON =
      holding(ESCAPES, "\\\\[1-9GHNRVXZcehku]")
          + "|"
          + holding(
              TOKENS,
              "\\(\\?(?:[=!>]|<[=!]|[a-z-]*[dxuU])|(?:[*+?]|\\{[0-9,]+\\})\\+|"
                  + CLASS_START
                  + "(?:\\\\.|(?!&&)[^\\[\\]])*+(?:\\[|&&)");

  private static final List<Rewrite> VERY_END = List.of(Rewrite.between(TOKENS, "\\$", "\\\\z"));

  /** With several lines, Java finds no start of a line at the very end. */
  private static final List<Rewrite> LAST_LINE =
      List.of(Rewrite.between(TOKENS, "\\^", Matcher.quoteReplacement("(?:^|\\z(?<![^\\n]))")));

  /** After these a pattern can stand inside another, twice if need be. */
  private static final List<Rewrite> CLOSED =
      List.of(
          Rewrite.between(TOKENS, "\\(\\?P?<\\w+>", "("),
          Rewrite.between(ESCAPES, "\\\\Q(?!.*\\\\E).*", "$2\\\\E"));

  private static final List<Rewrite> NO_GROUPS =
      List.of(Rewrite.between(TOKENS, "\\((?!\\?)", "(?:"));

  private static final List<Rewrite> ASCII =
      List.of(
          escape('b', "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))"),
          escape('B', "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))"),
          escape('s', "[ \\t\\n\\f\\r]"),
          escape('S', "[^ \\t\\n\\f\\r]"),
          escape('v', "\\x0B"));

  /** Java also finds an empty match between the halves of a character beyond 16 bits. */
  private static final String AT_A_CHARACTER = "(?![\\x{DC00}-\\x{DFFF}])";

  /**
   * What a pattern, {@code #}, is set in. The frames differ only where it matches no characters.
   */
  enum Use {
    FIND("#"),
    EXTRACT_ALL(AT_A_CHARACTER + "(?:#)"),
    /** RE2 passes over an empty match at the end of the last one. */
    REPLACE(AT_A_CHARACTER + "(?>#)(?:(?!\\G)|\\A)"),
    /**
     * One piece of a split: as group 2 if a match ends it, and otherwise as group 1. An empty match
     * at the start of a piece makes its first character the piece, as on DuckDB.
     */
    PIECES("\\G(?!\\z)(?:((?=(?>#)\\G)(?s:.)|(?!(?s:.*?)(?:#))(?s:.+))|((?s:.*?))(?:#))");

    private final String frame;

    Use(String frame) {
      this.frame = frame;
    }

    private List<Rewrite> rewrites() {
      return Stream.of(CLOSED, this == PIECES ? NO_GROUPS : List.<Rewrite>of(), ASCII)
          .flatMap(List::stream)
          .toList();
    }
  }

  private SparkPatterns() {}

  private static String holding(String tokens, String target) {
    return "(?s)\\A(?:(?!" + target + ")(?:" + tokens + "|.))*+(?:" + target + ")";
  }

  private static Rewrite escape(char letter, String meaning) {
    return Rewrite.between(ESCAPES, "\\\\" + letter, Matcher.quoteReplacement(meaning));
  }

  /** Whether a constant may match no characters in some text. */
  static boolean mayMatchNothing(String written) {
    return Pattern.compile(written).matcher("").find()
        || Pattern.compile("\\\\[bB]|" + SEVERAL_LINES).matcher(written).find();
  }

  static String constant(String written, Use use) {
    String ended =
        Rewrite.apply(
            Pattern.compile(SEVERAL_LINES).matcher(written).find() ? LAST_LINE : VERY_END, written);
    Use needed = mayMatchNothing(written) ? use : Use.FIND;
    return literal(FLAGS + needed.frame.replace("#", Rewrite.apply(needed.rewrites(), ended)));
  }

  /**
   * NULL for an invalid pattern. Spark has no function that tells one without raising, but {@code
   * try_to_binary} catches what its argument raises, and may stand in a join's condition.
   */
  static String computed(String sql, Use use) {
    String ended =
        fill(
            "IF(regexp_like({0}, {1}), {2}, {3})",
            sql, literal(SEVERAL_LINES), Rewrite.sql(LAST_LINE, sql), Rewrite.sql(VERY_END, sql));
    String framed =
        Stream.of((FLAGS + use.frame).split("#", -1))
            .map(SparkSpelling::literal)
            .collect(Collectors.joining(", pattern, ", "concat(", ")"));
    return fill(
        "IF(NOT regexp_like({0}, {1}), {2}, NULL)",
        sql,
        literal(NOT_COMMON),
        SparkSpelling.let(
            "pattern",
            Rewrite.sql(use.rewrites(), ended),
            "IF(try_to_binary(regexp_replace('', pattern, ''), 'utf-8') IS NOT NULL, "
                + framed
                + ", NULL)"));
  }

  /** The pieces of a text, given a pattern for {@link Use#PIECES}. */
  static String pieces(String text, String pattern) {
    return SparkSpelling.let(
        "unended",
        fill("regexp_extract_all({0}, {1}, 1)", text, pattern),
        fill(
            "concat(zip_with(unended, regexp_extract_all({0}, {1}, 2), (a, b) -> a || b), IF(try_element_at(unended, -1) != '', array(), array('')))",
            text, pattern));
  }

  /** Java's form of a replacement that has {@code \1} for a group. */
  static String replacement(String sql) {
    return "regexp_replace(replace("
        + sql
        + ", '$', r'\\$'), r'\\G((?:[^\\\\]|\\\\[^0-9])*+)\\\\([0-9])', r'$1\\$$2')";
  }
}
