package dev.teckel.internal.plan.emulate;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The plan's regular expressions for Rust's {@code regex}, whose classes would know all of Unicode.
 */
public final class RustPatterns {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\[xpP]\\{[^}]*\\}|\\\\0[0-7]{0,2}|\\\\.|\\{[0-9]+(?:,[0-9]*)?\\}|.");

  private static final Map<String, String> ASCII =
      Map.of(
          "\\d", "[0-9]",
          "\\D", "[^0-9]",
          "\\w", "[0-9A-Za-z_]",
          "\\W", "[^0-9A-Za-z_]",
          "\\s", "[ \\t\\n\\f\\r]",
          "\\S", "[^ \\t\\n\\f\\r]",
          "\\b", "(?-u:\\b)",
          "\\B", "(?-u:\\B)");

  private RustPatterns() {}

  /** A constant pattern, which was checked when it was bound. */
  public static String of(String pattern) {
    StringBuilder rust = new StringBuilder();
    int classStart = -1;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      String text = token.group();
      boolean inClass = classStart >= 0;
      if (!inClass && text.equals("[")) {
        classStart = token.end() + (pattern.startsWith("^", token.end()) ? 1 : 0);
        rust.append(text);
      } else if (inClass && text.equals("]") && token.start() > classStart) {
        classStart = -1;
        rust.append(text);
      } else if (inClass
          && (text.matches("[\\[\\]&~]")
              || (text.equals("-") && rust.charAt(rust.length() - 1) == '-'))) {
        rust.append(literal(text));
      } else {
        rust.append(translated(text));
      }
    }
    return rust.toString();
  }

  private static String translated(String token) {
    if (token.startsWith("\\Q")) {
      return literal(
          token.substring(
              2, token.length() - (token.length() > 3 && token.endsWith("\\E") ? 2 : 0)));
    }
    if (token.startsWith("\\0")) {
      return literal(Character.toString(Integer.parseInt(token.substring(1), 8)));
    }
    if (token.matches("(?s)\\\\[^0-9A-Za-z]|[{}]")) {
      return literal(token.substring(token.startsWith("\\") ? 1 : 0));
    }
    return ASCII.getOrDefault(token, token);
  }

  private static String literal(String text) {
    return text.codePoints()
        .mapToObj(point -> "\\x{" + Integer.toHexString(point) + "}")
        .collect(Collectors.joining());
  }

  /**
   * A constant replacement of {@link Op#REGEX_REPLACE}, with {@code ${1}} for a group and {@code
   * $$} for a dollar.
   */
  public static String replacement(String replacement) {
    return Pattern.compile("\\\\[0-9\\\\]|\\$")
        .matcher(replacement)
        .replaceAll(
            token ->
                Matcher.quoteReplacement(
                    switch (token.group()) {
                      case "$" -> "$$";
                      case "\\\\" -> "\\";
                      default -> "${" + token.group().substring(1) + "}";
                    }));
  }
}
