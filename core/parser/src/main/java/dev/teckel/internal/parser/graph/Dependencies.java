package dev.teckel.internal.parser.graph;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts names by what they depend on, in linear time and without recursion. */
public final class Dependencies {
  private final Map<String, List<String>> needs;
  private final Map<String, List<String>> consumers = new HashMap<>();
  private final Map<String, Integer> waiting = new LinkedHashMap<>();
  private final List<List<String>> waves = new ArrayList<>();
  private final List<List<String>> cycles = new ArrayList<>();

  private Dependencies(Map<String, List<String>> needs) {
    this.needs = needs;
  }

  /** Sorts the keys of a map, given what each one needs. A name that is no key is ignored. */
  public static Dependencies sort(Map<String, List<String>> needs) {
    Dependencies sorted = new Dependencies(needs);
    sorted.findWaves();
    sorted.findCycles();
    return sorted;
  }

  /**
   * Groups that need earlier groups only, each in the map's order. What needs a cycle is left out.
   */
  public List<List<String>> waves() {
    return List.copyOf(waves);
  }

  /**
   * Cycles that share no name. In each, a name needs the next one, and the last is the first again.
   */
  public List<List<String>> cycles() {
    return List.copyOf(cycles);
  }

  /** The error that prints one of the {@link #cycles}. */
  public static Diagnostic error(List<String> cycle) {
    return Diagnostic.error(
            ErrorCode.CYCLE,
            "asset `" + cycle.get(0) + "` depends on itself: " + String.join(" -> ", cycle))
        .withHelp("each of these assets reads the next; make one of them read something else");
  }

  private void findWaves() {
    Map<String, Integer> positions = new HashMap<>();
    needs.forEach(
        (name, needed) -> {
          positions.put(name, positions.size());
          waiting.put(name, 0);
          for (String other : needed) {
            if (needs.containsKey(other)) {
              waiting.merge(name, 1, Integer::sum);
              consumers.computeIfAbsent(other, key -> new ArrayList<>()).add(name);
            }
          }
        });
    List<String> wave =
        waiting.keySet().stream().filter(name -> waiting.getOrDefault(name, 0) == 0).toList();
    while (!wave.isEmpty()) {
      waves.add(wave);
      wave =
          release(wave).stream()
              .sorted(Comparator.comparingInt(name -> positions.getOrDefault(name, 0)))
              .toList();
    }
  }

  /** Marks names as done, and gives those that waited for nothing else. */
  private List<String> release(List<String> done) {
    done.forEach(waiting::remove);
    List<String> ready = new ArrayList<>();
    for (String name : done) {
      for (String consumer : consumers.getOrDefault(name, List.of())) {
        if (waiting.containsKey(consumer) && waiting.merge(consumer, -1, Integer::sum) == 0) {
          ready.add(consumer);
        }
      }
    }
    return ready;
  }

  /** Whatever still waits needs another that does, so a walk among them must meet a walk. */
  private void findCycles() {
    Set<String> seen = new HashSet<>();
    for (String start : waiting.keySet()) {
      List<String> walk = new ArrayList<>();
      String name = start;
      while (seen.add(name)) {
        walk.add(name);
        name =
            needs.getOrDefault(name, List.of()).stream()
                .filter(waiting::containsKey)
                .findFirst()
                .orElseThrow();
      }
      int first = walk.indexOf(name);
      if (first >= 0) {
        walk.add(name);
        cycles.add(List.copyOf(walk.subList(first, walk.size())));
      }
    }
  }
}
