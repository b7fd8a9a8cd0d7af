package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.internal.connector.input.FileHistory;
import dev.teckel.model.run.Work;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The index of a checkpoint, which docs/increments.md describes.
 *
 * @param plan the digest of all but the inputs that a refreshed output's rows depend on
 * @param division that of the plan, the way and the rows of the inputs that are looked up
 * @param keys the key of each file that its way divides
 * @param filled the keys of the pieces that have rows
 * @param feeds for each key, the partitions that its file has rows for
 */
record State(
    Work.Way way,
    String plan,
    String division,
    List<Input> inputs,
    List<String> keys,
    Set<String> filled,
    Map<String, Set<List<Optional<String>>>> feeds,
    List<Kept> kept) {
  static final int VERSION = 1;
  static final State NONE = of(Work.Way.FULL, "", "", List.of());

  /**
   * An input, as the destination has had it.
   *
   * @param place a digest of where it is
   * @param reading a digest of how it is read, without which its outlines do not hold
   * @param version a digest of its rows; empty if it has none
   * @param changes in how many runs that was new
   * @param taker what last took its rows, if each is given once
   */
  record Input(
      String name,
      String place,
      String reading,
      String version,
      long changes,
      Map<String, String> columns,
      FileHistory history,
      Optional<Position> position,
      Optional<Increments.Taker> taker) {
    Input takenBy(Increments.Taker last) {
      return new Input(
          name, place, reading, version, changes, columns, history, position, Optional.of(last));
    }
  }

  /**
   * How far a cursor has come.
   *
   * @param ties the file of the digests of the rows that have this value, if one is kept
   * @param columns those of the digests
   * @param types as {@link Ties} has them
   */
  record Position(
      String cursor,
      String value,
      Optional<String> ties,
      List<String> columns,
      Map<String, String> types) {}

  /**
   * Results of single files, in the checkpoint's files.
   *
   * @param id a digest of their plan and of what that looks up
   * @param total the file with their merge, if they are partial results of a grouping
   */
  record Kept(String id, List<String> keys, List<String> batches, Optional<String> total) {}

  static State of(Work.Way way, String plan, String division, List<Input> inputs) {
    return new State(way, plan, division, inputs, List.of(), Set.of(), Map.of(), List.of());
  }

  State withFiles(List<String> newKeys, Set<String> withRows) {
    return new State(way, plan, division, inputs, newKeys, withRows, feeds, kept);
  }

  State withFeeds(Map<String, Set<List<Optional<String>>>> partitions) {
    return new State(way, plan, division, inputs, keys, filled, partitions, kept);
  }

  State with(List<Input> newInputs, List<Kept> results) {
    return new State(way, plan, division, newInputs, keys, filled, feeds, results);
  }

  Optional<Input> input(String name) {
    return inputs.stream().filter(input -> input.name().equals(name)).findFirst();
  }

  /** The names of the checkpoint's other files. */
  Set<String> files() {
    Set<String> names = new LinkedHashSet<>();
    inputs.forEach(input -> input.position().flatMap(Position::ties).ifPresent(names::add));
    for (Kept results : kept) {
      names.addAll(results.batches());
      results.total().ifPresent(names::add);
    }
    return names;
  }
}
