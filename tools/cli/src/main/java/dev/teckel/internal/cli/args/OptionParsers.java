package dev.teckel.internal.cli.args;

import dev.teckel.api.ExplainFormat;
import dev.teckel.internal.tools.text.Instants;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts the values of options. Each method refuses one by saying what it takes. */
public final class OptionParsers {
  private static final Pattern SIZE =
      Pattern.compile(
          "(\\d{1,15}(?:\\.\\d{1,6})?) ?(?:([KMGT])(?:I?B)?|B)?", Pattern.CASE_INSENSITIVE);
  private static final int BITS_PER_PREFIX = 10;

  private OptionParsers() {}

  /** The text is not shown, since a value that lost its name may be a password. */
  static Map.Entry<String, String> pair(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      throw new IllegalArgumentException("a name and a value, as in NAME=value");
    }
    return Map.entry(text.substring(0, equals), text.substring(equals + 1));
  }

  public static long bytes(String text) {
    Matcher size = SIZE.matcher(text);
    if (size.matches()) {
      int prefix =
          size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1;
      long bytes = (long) Math.scalb(Double.parseDouble(size.group(1)), prefix * BITS_PER_PREFIX);
      if (bytes > 0 && bytes < Long.MAX_VALUE) {
        return bytes;
      }
    }
    throw refusal("a size such as 512M or 4G", text);
  }

  public static int count(String text) {
    if (!text.matches("[1-9]\\d{0,3}")) {
      throw refusal("a whole number from 1 to 9999", text);
    }
    return Integer.parseInt(text);
  }

  public static Duration hoursOrDays(String text) {
    if (!text.matches("\\d{1,5}[hd]")) {
      throw refusal("hours or days, such as 12h or 30d", text);
    }
    long count = Long.parseLong(text.substring(0, text.length() - 1));
    return text.endsWith("d") ? Duration.ofDays(count) : Duration.ofHours(count);
  }

  public static Instant instant(String text) {
    return Instants.parse(text)
        .orElseThrow(() -> refusal("an instant such as 2025-03-01T06:00:00Z", text));
  }

  public static ExplainFormat format(String text) {
    return ExplainFormat.valueOf(
        choice(text, List.of("text", "mermaid", "dot", "json")).toUpperCase(Locale.ROOT));
  }

  public static String choice(String text, List<String> choices) {
    return choices.stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                refusal(
                    String.join(", ", choices.subList(0, choices.size() - 1))
                        + " or "
                        + choices.get(choices.size() - 1),
                    text));
  }

  public static IllegalArgumentException refusal(String wanted, String text) {
    return new IllegalArgumentException(wanted + ", not `" + text + "`");
  }
}
