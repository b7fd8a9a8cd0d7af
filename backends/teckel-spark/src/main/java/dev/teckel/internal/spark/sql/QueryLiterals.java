package dev.teckel.internal.spark.sql;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites the literals of a user's query so that Spark reads them as the document's parser did.
 * Spark takes a backslash for an escape, which would let a variable's value end its literal.
 */
final class QueryLiterals {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)--[^\\n]*+"
              + "|`[^`]*+`"
              + "|/\\*(?:(?!\\*/|/\\*).|/\\*.*?\\*/)*+\\*/"
              + "|\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'"
              + "|(?:\\b[rR])?'((?:[^']++|'')*+)'"
              + "|(?:\\b[rR])?\"((?:[^\"]++|\"\")*+)\""
              + "|(?<!\\w)(\\$(?:[A-Za-z_]\\w{0,63})?\\$)(.*?)\\3");

  private QueryLiterals() {}

  /** Line comments are dropped, because in Spark a backslash continues one. */
  static String forSpark(String query) {
    return TOKEN.matcher(query).replaceAll(token -> Matcher.quoteReplacement(rewrite(token)));
  }

  private static String rewrite(MatchResult token) {
    if (token.group(1) != null) {
      return quoted(token.group(1).replace("''", "'"));
    }
    if (token.group(2) != null) {
      return quoted(token.group(2).replace("\"\"", "\""));
    }
    if (token.group(4) != null) {
      return quoted(token.group(4));
    }
    return token.group().startsWith("--") ? "" : token.group();
  }

  private static String quoted(String value) {
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
