package dev.teckel.internal.jdbc.sql;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The option {@code query}, which is sent within a longer statement. */
public final class QueryText {
  /** Blanks and comments, which are group 1, or else a quoted text or one character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)([\\s;]++|--[^\\n\\r]*+|/\\*.*?\\*/)|\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'"
              + "|\"[^\"]*+\"|`[^`]*+`|(?<!\\w)(\\$(?:[A-Za-z_]\\w*+)?\\$).*?\\2|.");

  private QueryText() {}

  /** A query without the semicolons and comments that end it. */
  public static String withoutEnd(String query) {
    int end = 0;
    for (Matcher token = TOKEN.matcher(query); token.find(); ) {
      end = token.group(1) == null ? token.end() : end;
    }
    return query.substring(0, end);
  }
}
