package dev.teckel.internal.common;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Small pieces of text for people. */
public final class Words {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069\\ufffe\\uffff]");
  private static final double LEAST_PLAIN = 1e-6;
  private static final double GREATEST_PLAIN = 1e16;
  private static final int LONGEST_CELL = 60;

  private Words() {}

  /** As {@code 1 row} or {@code 1,200 rows}. */
  public static String count(long number, String noun) {
    // This is the one locale for which Java formats numbers without loading its data on locales.
    return String.format(Locale.US, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** The text on one line, with nothing in it that a terminal would obey. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    switch (found.group()) {
                      case "\n" -> "\\n";
                      case "\r" -> "\\r";
                      case "\t" -> "\\t";
                      default ->
                          String.format(Locale.ROOT, "\\u%04x", (int) found.group().charAt(0));
                    }));
  }

  /** A number, without an exponent unless it is very large or very small. */
  public static String number(Number value) {
    if (value instanceof Double real
        && Math.abs(real) >= LEAST_PLAIN
        && Math.abs(real) < GREATEST_PLAIN) {
      BigDecimal digits = BigDecimal.valueOf(real).stripTrailingZeros();
      return digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }
    return value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
  }

  /** The first items with commas between them, and how many more there are. */
  public static String some(List<String> items, int most) {
    return String.join(", ", items.subList(0, Math.min(items.size(), most)))
        + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
  }

  /** The same for names, each in backticks. */
  public static String someNames(List<String> names, int most) {
    return some(names.stream().map(name -> "`" + name + "`").toList(), most);
  }

  public static String lower(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  /** A word as a shell takes it. */
  public static String forShell(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** The name of a pipeline's file, without its folder and its extension. */
  public static String stem(String document) {
    return document.equals("-") ? "stdin" : document.replaceAll("(?s)^.*[/\\\\]|\\.ya?ml$", "");
  }

  /** Text is quoted where it could be taken for NULL, or its ends could not be seen. */
  public static String cell(@Nullable Object value) {
    if (value instanceof String text) {
      return text.isEmpty()
              || text.equals("NULL")
              || !text.equals(text.strip())
              || text.startsWith("\"")
          ? "\"" + text + "\""
          : text;
    }
    return value instanceof Number number ? number(number) : Objects.toString(value, "NULL");
  }

  /** As much as a cell of a table shows. */
  public static String cut(String text) {
    return text.codePointCount(0, text.length()) > LONGEST_CELL
        ? text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL - 1)) + "…"
        : text;
  }

  /** As much as a message quotes. */
  public static String abridged(String text, int most) {
    return text.length() > most ? text.substring(0, most) + "..." : text;
  }
}
