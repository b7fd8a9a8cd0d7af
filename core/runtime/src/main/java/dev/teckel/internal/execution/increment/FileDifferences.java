package dev.teckel.internal.execution.increment;

import dev.teckel.internal.connector.input.FileHistory.SeenFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.plan.increment.RowWise;
import dev.teckel.internal.plan.node.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The files of some divided scans, each with a key, beside those that a destination has had. */
final class FileDifferences {
  private final List<Plan.Scan> scans;
  private final Function<Plan.Scan, TrackedInput> inputs;
  private final List<String> keys;
  private final Set<String> fresh = new LinkedHashSet<>();
  private final Set<String> removed = new LinkedHashSet<>();
  private final boolean continues;

  /**
   * Compares the files.
   *
   * @param keysBefore those that the same scans had in that state; nothing if they were not divided
   */
  FileDifferences(
      List<Plan.Scan> scans,
      Function<Plan.Scan, TrackedInput> inputs,
      State before,
      Optional<List<String>> keysBefore) {
    this.scans = scans;
    this.inputs = inputs;
    List<Optional<String>> known = new ArrayList<>();
    Set<String> unchanged = new HashSet<>();
    Iterator<String> oldKeys = keysBefore.orElse(List.of()).iterator();
    String last = "";
    for (Plan.Scan scan : scans) {
      TrackedInput input = inputs.apply(scan);
      Map<String, Map.Entry<String, String>> old = new HashMap<>();
      for (SeenFile file : keysBefore.isPresent() ? had(before, input) : List.<SeenFile>of()) {
        old.put(file.name(), Map.entry(oldKeys.next(), file.version()));
      }
      for (SeenFile file : input.files()) {
        Map.Entry<String, String> was = old.get(file.name());
        // Keys rise, so a file that a table has moved behind a later one needs another.
        if (was != null
            && was.getValue().equals(file.version())
            && was.getKey().compareTo(last) > 0) {
          last = was.getKey();
          known.add(Optional.of(last));
          unchanged.add(last);
        } else {
          known.add(Optional.empty());
        }
      }
    }
    Optional<List<String>> filled = Keys.filled(known);
    continues = keysBefore.isPresent() && filled.isPresent();
    keys =
        filled.orElseGet(
            () -> Keys.filled(Collections.nCopies(known.size(), Optional.empty())).orElseThrow());
    fresh.addAll(keys);
    if (continues) {
      fresh.removeAll(unchanged);
      removed.addAll(keysBefore.orElseThrow());
      removed.removeAll(unchanged);
    }
  }

  private static List<SeenFile> had(State before, TrackedInput input) {
    return before.input(input.name()).orElseThrow().history().files();
  }

  /** Whether what was made of the unchanged files still holds. */
  boolean continues() {
    return continues;
  }

  boolean divides(Plan.Scan scan) {
    return Sources.isAmong(scans, scan);
  }

  /** Those of all files, in order. */
  List<String> keys() {
    return keys;
  }

  /** The keys of new and changed files. */
  Set<String> fresh() {
    return fresh;
  }

  /** The keys that changed and removed files had. A fresh file may have one of them. */
  Set<String> removed() {
    return removed;
  }

  List<String> unchanged() {
    return keys.stream().filter(key -> !fresh.contains(key)).toList();
  }

  /** Whether files have only been added, and all after the others. */
  boolean onlyFollow() {
    return removed.isEmpty()
        && fresh.containsAll(keys.subList(keys.size() - fresh.size(), keys.size()));
  }

  /** A plan that is divided by some of these scans, over only the files with some keys. */
  RowWise.Keyed read(RowWise rows, Set<String> wanted) {
    IdentityHashMap<Plan.Scan, Map<String, String>> chosen = new IdentityHashMap<>();
    Iterator<String> all = keys.iterator();
    for (Plan.Scan scan : scans) {
      Map<String, String> byName = new HashMap<>();
      for (SeenFile file : inputs.apply(scan).files()) {
        String key = all.next();
        if (wanted.contains(key)) {
          byName.put(file.name(), key);
        }
      }
      chosen.put(scan, byName);
    }
    return rows.keyed(
        scan -> inputs.apply(scan).scan(scan, Objects.requireNonNull(chosen.get(scan))));
  }

  /** How many of the files were read, in words. */
  String reading(int read) {
    int gone = unchanged().size() + removed.size() - keys.size();
    return "read "
        + read
        + " of "
        + InputProblems.count(keys.size(), "file")
        + (gone > 0 ? ", " + gone + " fewer than before" : "");
  }
}
