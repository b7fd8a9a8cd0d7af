package dev.teckel.internal.agreement.generate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed, long stream) {
    random = new SplittableRandom(mix(mix(seed) + stream));
  }

  private static long mix(long bits) {
    return new SplittableRandom(bits).nextLong();
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  /**
   * Chooses by the items' text and not their position, so that a new line of the grammar changes
   * only the pipelines that take it, and the saved answers of the others stay useful.
   */
  <T> T pick(List<T> items) {
    long salt = random.nextLong();
    return items.stream()
        .min(Comparator.comparingLong(item -> mix(salt + item.toString().hashCode())))
        .orElseThrow();
  }

  String pick(String... items) {
    return pick(List.of(items));
  }

  /** At least one of the items if there is any, without repeats. */
  <T> List<T> some(List<T> items, int most) {
    List<T> left = new ArrayList<>(items);
    List<T> taken = new ArrayList<>();
    for (int count = between(1, most); count > 0 && !left.isEmpty(); count--) {
      taken.add(left.remove(random.nextInt(left.size())));
    }
    return taken;
  }

  <T> List<T> several(int least, int most, Supplier<T> maker) {
    return Stream.generate(maker).limit(between(least, most)).toList();
  }
}
