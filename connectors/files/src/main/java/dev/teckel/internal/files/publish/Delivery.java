package dev.teckel.internal.files.publish;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * What an output has ready for its destination.
 *
 * @param staged the file, or the folder of parts
 * @param addsRows false if it only keeps the columns of an empty result, which would clutter or
 *     replace real data
 * @param cleared the destination's files that go, whatever is staged
 * @param rewritten what takes the place of each file that stays with other columns
 */
public record Delivery(
    Path staged, boolean addsRows, Set<Path> cleared, Map<Path, Path> rewritten) {
  public Delivery(Path staged, boolean addsRows, Set<Path> cleared) {
    this(staged, addsRows, cleared, Map.of());
  }
}
