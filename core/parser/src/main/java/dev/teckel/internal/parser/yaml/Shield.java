package dev.teckel.internal.parser.yaml;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides the punctuation of placeholders from the YAML parser, so that {@code {count: ${N:1}}} is
 * one entry. Each mark is swapped for one Unicode noncharacter, which keeps every position.
 */
final class Shield {
  private static final String PUNCTUATION = "{}[],:#";
  private static final char FIRST_STAND_IN = '\uFDD0';
  private static final Pattern OPENING =
      Pattern.compile("\\$\\{[\\w.]++[:}]|\\{\\{ *+secrets\\.[\\w-]++ *+}}");

  private Shield() {}

  static boolean isStandIn(int c) {
    return c >= FIRST_STAND_IN && c < FIRST_STAND_IN + PUNCTUATION.length();
  }

  static String hide(String text) {
    if (!text.contains("${") && !text.contains("{{")) {
      return text;
    }
    char[] hidden = text.toCharArray();
    Matcher opening = OPENING.matcher(text);
    for (int from = 0; opening.find(from); ) {
      from = opening.end() - 1;
      while (from < hidden.length && hidden[from] != '}' && hidden[from] != '\n') {
        from++;
      }
      if (from < hidden.length && hidden[from] == '}') {
        for (int i = opening.start(); i <= from; i++) {
          int mark = PUNCTUATION.indexOf(hidden[i]);
          hidden[i] = mark < 0 ? hidden[i] : (char) (FIRST_STAND_IN + mark);
        }
      }
    }
    return new String(hidden);
  }

  static String reveal(String text) {
    char[] revealed = text.toCharArray();
    for (int i = 0; i < revealed.length; i++) {
      if (isStandIn(revealed[i])) {
        revealed[i] = PUNCTUATION.charAt(revealed[i] - FIRST_STAND_IN);
      }
    }
    return new String(revealed);
  }
}
