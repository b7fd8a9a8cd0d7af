package dev.teckel.internal.parser.substitution;

import dev.teckel.internal.parser.lex.Quotes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the values that cannot change the shape of the expression or query that they stand in. */
final class CodeOperands {
  private static final String WORD = "[\\p{L}\\p{M}\\p{N}_]++";
  private static final String NUMBER = "[-+]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:e[-+]?[0-9]++)?";
  private static final String TYPE =
      "(?:decimal|numeric|varchar|char) *+\\( *+[0-9]++ *+(?:, *+[0-9]++ *+)?\\)";
  private static final String UNIT =
      "(?:year|month|week|day|hour|minute|second|millisecond|microsecond)s?";

  private static final Pattern IN_EXPRESSION = item("(?:'[^']*+')++", "(?:`[^`]*+`)++");

  /** Whether a backslash escapes a quote depends on the database, so none may stand among them. */
  private static final Pattern IN_QUERY =
      item("(?:'[^'\\\\]*+')++", "(?:`[^`'\"\\\\]*+`|\"[^\"\\\\]*+\")++");

  private static final Pattern PART_OF_A_NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_.]*");

  private CodeOperands() {}

  private static Pattern item(String string, String quotedName) {
    String name = "(?:" + WORD + "|" + quotedName + ")";
    return Pattern.compile(
        "(?i)\\s*+(?:"
            + String.join(
                "|",
                NUMBER,
                "(?:(?:date|time|timestamp|timestamp_ntz|x)\\s*+)?" + string,
                "interval\\s++(?:-?[0-9]++|%s)(?:\\s++%s(?:\\s++to\\s++%s)?)?"
                    .formatted(string, UNIT, UNIT),
                TYPE,
                name + "(?:\\." + name + ")*+")
            + ")\\s*+(?:,(?!\\z)|\\z)");
  }

  /** Whether a value is a name, a literal, or a list of those. */
  static boolean isList(String value, Quotes.Language language) {
    Matcher item = (language.isSql() ? IN_QUERY : IN_EXPRESSION).matcher(value);
    int end = 0;
    while (end < value.length() && item.region(end, value.length()).lookingAt()) {
      end = item.end();
    }
    return end > 0 && end == value.length();
  }

  /** Whether a value only goes on with a name, as in {@code sales${SUFFIX}}. It may be empty. */
  static boolean continuesName(String value, String written, TextPart placeholder) {
    return PART_OF_A_NAME.matcher(value).matches()
        && (isWordAt(written, placeholder.start() - 1) || isWordAt(written, placeholder.end()));
  }

  /** Another placeholder counts as a word. */
  private static boolean isWordAt(String text, int index) {
    return index >= 0
        && index < text.length()
        && text.substring(index, index + 1).matches(WORD + "|[$}]");
  }
}
