package dev.teckel.internal.execution.increment;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Names files with digits whose order as text is that of the files. A file keeps its key when
 * others come before it, so that the parts of a folder are read in the order of a full run.
 */
final class Keys {
  private static final String START = "0000000";
  private static final int WIDTH = 4;

  /** Keys are part of the names of files. */
  private static final int LONGEST = 64;

  private Keys() {}

  /** The keys with new ones in their gaps, unless those would be too long. */
  static Optional<List<String>> filled(List<Optional<String>> known) {
    List<String> keys = new ArrayList<>();
    int gap = 0;
    for (int i = 0; i <= known.size(); i++) {
      Optional<String> next = i < known.size() ? known.get(i) : Optional.of(":");
      if (next.isEmpty()) {
        gap++;
        continue;
      }
      String base = base(keys.isEmpty() ? START : keys.get(keys.size() - 1), next.get(), gap);
      if (base.length() > LONGEST) {
        return Optional.empty();
      }
      for (int n = 1; n <= gap; n++) {
        keys.add(plus(base, n));
      }
      gap = 0;
      next.filter(key -> !key.equals(":")).ifPresent(keys::add);
    }
    return Optional.of(keys);
  }

  /**
   * A number that is not before the previous key, and has room for so many more before the next.
   */
  private static String base(String previous, String next, int count) {
    String base = previous;
    while (count > 0 && base.length() <= LONGEST && !fits(base, next, count)) {
      base += "0".repeat(WIDTH);
    }
    return base;
  }

  private static boolean fits(String base, String next, int count) {
    String last = plus(base, count);
    return last.length() == base.length() && last.compareTo(next) < 0;
  }

  private static String plus(String digits, int count) {
    String sum = new BigInteger(digits).add(BigInteger.valueOf(count)).toString();
    return "0".repeat(Math.max(0, digits.length() - sum.length())) + sum;
  }
}
