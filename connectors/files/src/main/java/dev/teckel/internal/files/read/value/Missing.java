package dev.teckel.internal.files.read.value;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What programs write for a value that is not there. Among words, each of these is a word. */
public final class Missing {
  static final List<String> MARKERS = List.of("", "NA", "N/A", "#N/A", "NULL", "null", "\\N");

  private static final Set<String> LIKE_MARKERS =
      Set.of("na", "n/a", "n.a.", "nan", "none", "null", "nil", "inf", "-inf");

  private Missing() {}

  public static boolean is(String value) {
    return MARKERS.contains(value.strip());
  }

  /** Whether a word is one that people may mean so, such as {@code -}, which we do not assume. */
  public static boolean resembles(String word) {
    return word.chars().noneMatch(Character::isLetterOrDigit)
        || LIKE_MARKERS.contains(word.toLowerCase(Locale.ROOT));
  }
}
