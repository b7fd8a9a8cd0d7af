package dev.teckel.internal.files.read.json;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.read.OpeningInput;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which declared fields some records have. JSON leaves out what is NULL, so a field that none has
 * is a slip only if an undeclared key beside it is much like it.
 */
final class SeenKeys {
  /** For each struct, so that objects whose keys are data cannot fill the memory. */
  static final int MOST_UNDECLARED = 1000;

  /** Shorter names differ in one letter by design, as `x` and `y` do. */
  private static final int SHORTEST_SLIP = 4;

  private static final Pattern DIGITS = Pattern.compile("[0-9]");
  private static final Pattern PUNCTUATION = Pattern.compile("[-_. ]");

  private final Set<String> present = new HashSet<>();

  /** By the path of a field that was absent, a key that is much like it. */
  private final Map<String, String> alike = new LinkedHashMap<>();

  /** Takes in a declared field, and the undeclared keys of the same objects. */
  void add(String path, String name, boolean seen, Set<String> undeclared) {
    if (seen) {
      present.add(path);
    } else {
      undeclared.stream()
          .filter(key -> isMuchLike(name, key))
          .sorted()
          .findFirst()
          .ifPresent(key -> alike.putIfAbsent(path, key));
    }
  }

  boolean has(String path) {
    return present.contains(path);
  }

  void addAll(SeenKeys other) {
    present.addAll(other.present);
    other.alike.forEach(alike::putIfAbsent);
  }

  void refuseSlips(OpeningInput reading) {
    alike.forEach(
        (path, key) -> {
          if (!present.contains(path)) {
            reading.absent(path, Optional.of(key));
          }
        });
  }

  /** One slip of a letter apart at most, whatever their case and punctuation. */
  static boolean isMuchLike(String declared, String key) {
    String a = bare(declared);
    String b = bare(key);
    boolean numbered = DIGITS.matcher(a).replaceAll("").equals(DIGITS.matcher(b).replaceAll(""));
    return a.equals(b)
        || (!numbered
            && Math.max(a.length(), b.length()) >= SHORTEST_SLIP
            && Math.abs(a.length() - b.length()) <= 1
            && Names.distance(a, b) <= 1);
  }

  private static String bare(String name) {
    return PUNCTUATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
  }
}
