package dev.teckel.internal.spark.sql;

import dev.teckel.internal.parser.lex.Quotes;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Rewrites the literals of a user's query so that Spark reads them as the document's parser did.
 * Spark takes a backslash for an escape, which would let a variable's value end its literal.
 */
final class QueryLiterals {
  private static final Pattern ESCAPING = Pattern.compile("(?<![\\p{L}\\p{Nd}_])[eE]\\z");
  private static final Pattern RAW = Pattern.compile("(?<![\\p{L}\\p{Nd}_])[rR]\\z");

  /** Spark reads a hint as code, so one is kept only if it can open no quote or comment. */
  private static final Pattern HINT =
      Pattern.compile("/\\*\\+(?:[\\w\\s(),.]|`[^`]*`|'\\w*')*\\*/");

  private QueryLiterals() {}

  /** Comments become spaces, because in Spark a backslash continues one. Hints stay. */
  static String forSpark(String query) {
    String text = query + "\n";
    StringBuilder sql = new StringBuilder();
    int end = 0;
    List<Quotes.Part> parts = Quotes.partsOf(Quotes.Language.SQL, text);
    for (int i = 0; i < parts.size(); i++) {
      int start = parts.get(i).start();
      char mark = text.charAt(start);
      // A doubled quote ends one part and starts the next.
      while ((mark == '\'' || mark == '"')
          && i + 1 < parts.size()
          && parts.get(i + 1).start() == parts.get(i).end()
          && text.charAt(parts.get(i).end()) == mark) {
        i++;
      }
      String code = text.substring(end, start);
      end = parts.get(i).end();
      sql.append(rewrite(code, text.substring(start, end)));
    }
    return sql.append(text, end, text.length()).toString();
  }

  /** A quote or comment, with the code before it, which may end in the quote's prefix. */
  private static String rewrite(String code, String part) {
    String mark = part.substring(0, 1);
    return switch (mark) {
      case "'", "\"" ->
          mark.equals("'") && ESCAPING.matcher(code).find()
              ? code + part
              : RAW.matcher(code).replaceFirst("")
                  + quoted(part.substring(1, part.length() - 1).replace(mark + mark, mark));
      case "$" -> {
        int tag = part.indexOf('$', 1) + 1;
        yield code + quoted(part.substring(tag, part.length() - tag));
      }
      case "`" -> code + part;
      default -> code + (HINT.matcher(part).matches() ? part : " ");
    };
  }

  private static String quoted(String value) {
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
