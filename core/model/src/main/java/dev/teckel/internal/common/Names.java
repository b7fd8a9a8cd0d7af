package dev.teckel.internal.common;

import dev.teckel.model.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** How a written name is matched with known ones. */
public final class Names {
  private static final int SHORT_WORD = 4;

  private Names() {}

  /**
   * The positions of the names that are {@code wanted} exactly, or if none is, without regard to
   * case.
   */
  public static List<Integer> matches(String wanted, List<String> names) {
    List<Integer> exact = new ArrayList<>();
    List<Integer> loose = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equals(wanted)) {
        exact.add(i);
      } else if (names.get(i).equalsIgnoreCase(wanted)) {
        loose.add(i);
      }
    }
    return exact.isEmpty() ? loose : exact;
  }

  /**
   * Names for an engine that ignores case and takes no empty name. Each is the name itself wherever
   * that works.
   */
  public static List<String> caseless(List<String> names) {
    Set<String> taken = new HashSet<>();
    List<String> distinct = new ArrayList<>();
    for (String written : names) {
      String name = written.replace('\0', ' ');
      while (name.isEmpty() || !taken.add(name.toLowerCase(Locale.ROOT))) {
        name += "#" + distinct.size();
      }
      distinct.add(name);
    }
    return distinct;
  }

  /** The candidate that {@code wanted} is most likely a slip for, if any is close. */
  public static Optional<String> nearest(String wanted, Collection<String> candidates) {
    String best = null;
    int least = Math.max(1, wanted.length() / 3) + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - wanted.length()) < least) {
        int distance =
            distance(wanted.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
        if (distance < least && distance < wanted.length() && !isOtherWord(wanted, candidate)) {
          best = candidate;
          least = distance;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** Short words that start differently, as {@code now} and {@code pow} do, only rhyme. */
  private static boolean isOtherWord(String a, String b) {
    return a.length() == b.length()
        && a.length() <= SHORT_WORD
        && !a.regionMatches(true, 0, b, 0, 1)
        && a.regionMatches(true, 1, b, 1, a.length() - 1);
  }

  /** As {@link #nearest}, within two edits: close enough to refuse a name that may be valid. */
  public static Optional<String> misspelled(String wanted, Collection<String> candidates) {
    String lower = wanted.toLowerCase(Locale.ROOT);
    return nearest(wanted, candidates)
        .filter(name -> distance(lower, name.toLowerCase(Locale.ROOT)) <= 2);
  }

  /** The diagnostic with the nearest candidate as its help, or unchanged if none is close. */
  public static Diagnostic suggest(
      Diagnostic diagnostic, String wanted, Collection<String> candidates) {
    return nearest(wanted, candidates)
        .map(name -> Fact.SUGGESTION.add(diagnostic.withHelp("did you mean `" + name + "`?"), name))
        .orElse(diagnostic);
  }

  /** The edit distance, in which swapping two neighbours is one edit. */
  public static int distance(String a, String b) {
    int[] twoBack = new int[b.length() + 1];
    int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(Math.min(previous[j], row[j - 1]) + 1, previous[j - 1] + change);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
      twoBack = previous;
      previous = row;
    }
    return previous[b.length()];
  }
}
