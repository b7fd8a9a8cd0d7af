package dev.teckel.internal.plan.host;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Unicode's lower case. Java's differs at a final sigma, which it looks for by the boundaries of
 * words and not by the neighbouring letters.
 */
final class LowerCase {
  private static final int SIGMA = 'Σ';

  /** The property Case_Ignorable: marks, modifiers, and the punctuation within words. */
  private static final Pattern IGNORABLE =
      Pattern.compile(
          "[\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}'.:\\xB7\\x{387}\\x{55F}\\x{5F4}\\x{2018}\\x{2019}"
              + "\\x{2024}\\x{2027}\\x{FE13}\\x{FE52}\\x{FE55}\\x{FF07}\\x{FF0E}\\x{FF1A}]");

  private LowerCase() {}

  static String of(String text) {
    int[] characters = text.codePoints().toArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] == SIGMA) {
        boolean isFinal = hasCased(characters, i, -1) && !hasCased(characters, i, 1);
        characters[i] = isFinal ? 'ς' : 'σ';
      }
    }
    return new String(characters, 0, characters.length).toLowerCase(Locale.ROOT);
  }

  /** Whether the next character in a direction that is not ignorable has a case. */
  private static boolean hasCased(int[] characters, int from, int direction) {
    for (int i = from + direction; i >= 0 && i < characters.length; i += direction) {
      int character = characters[i];
      if (!IGNORABLE.matcher(Character.toString(character)).matches()) {
        return Character.isLowerCase(character)
            || Character.isUpperCase(character)
            || Character.isTitleCase(character);
      }
    }
    return false;
  }
}
