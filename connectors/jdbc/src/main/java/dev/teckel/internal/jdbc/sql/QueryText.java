package dev.teckel.internal.jdbc.sql;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a user's query, which is sent within a longer statement. */
public enum QueryText {
  STANDARD(
      "--[^\\n\\r]*+",
      "\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|(?<!\\w)(\\$(?:[A-Za-z_]\\w*+)?\\$).*?\\2"),
  MYSQL(
      "(?:#|--(?!\\S))[^\\n]*+",
      "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|[.@]?[\\w$]++");

  /** Blanks and comments, which are group 1, or else a quoted text, a word or one character. */
  private final Pattern token;

  QueryText(String comment, String quoted) {
    token = Pattern.compile("(?s)([\\s;]++|" + comment + "|/\\*.*?\\*/)|" + quoted + "|`[^`]*+`|.");
  }

  /** A query without the semicolons and comments that end it. */
  public String withoutEnd(String query) {
    int end = 0;
    for (Matcher next = token.matcher(query); next.find(); ) {
      end = next.group(1) == null ? next.end() : end;
    }
    return query.substring(0, end);
  }

  /** If a query in brackets has an order, the same with its own limit, or else with this one. */
  public Optional<String> orderedWithLimit(String from, String limit) {
    int depth = 0;
    boolean ordered = false;
    for (Matcher next = token.matcher(from); next.find(); ) {
      String word = next.group().toUpperCase(Locale.ROOT);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      ordered |= depth == 1 && word.equals("ORDER");
      if (ordered && depth == 1 && word.matches("LIMIT|FETCH")) {
        return Optional.of(from);
      }
      if (ordered && depth == 0) {
        return Optional.of(
            from.substring(0, next.start()) + " LIMIT " + limit + from.substring(next.start()));
      }
    }
    return Optional.empty();
  }
}
