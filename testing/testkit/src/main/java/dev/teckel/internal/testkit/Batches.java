package dev.teckel.internal.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Divides files of cases into batches. */
public final class Batches {
  private static final int EXPRESSIONS_PER_RUN = 32;
  private static final Set<String> CASE_KEYS =
      Set.of(
          "name",
          "why",
          "files",
          "pipeline",
          "args",
          "env",
          "before",
          "expect",
          "text",
          "error",
          "status",
          "says",
          "never_says",
          "present",
          "absent",
          "unchanged");
  private static final Set<String> EXPRESSION_KEYS =
      Set.of("expr", "why", "type", "value", "values", "error");

  private Batches() {}

  /** The batches for the selected cases of some files. */
  public static List<Batch> of(Map<String, Data> files, Predicate<String> selection, Judge judge) {
    List<Batch> batches = new ArrayList<>();
    files.forEach(
        (file, content) -> {
          if (content.has("expressions")) {
            addExpressions(
                file,
                new ExpressionTable(content.get("table"), judge),
                select(file, content.get("expressions"), EXPRESSION_KEYS, selection),
                batches);
          } else {
            for (Data one : select(file, content, CASE_KEYS, selection)) {
              batches.add(new Batch(List.of(name(file, one)), () -> List.of(judge.verdict(one))));
            }
          }
        });
    return batches;
  }

  /** An expression that must fail needs a run of its own. */
  private static void addExpressions(
      String file, ExpressionTable table, List<Data> entries, List<Batch> batches) {
    List<Data> valued = entries.stream().filter(entry -> !entry.has("error")).toList();
    List<List<Data>> groups = new ArrayList<>();
    for (int i = 0; i < valued.size(); i += EXPRESSIONS_PER_RUN) {
      groups.add(valued.subList(i, Math.min(valued.size(), i + EXPRESSIONS_PER_RUN)));
    }
    entries.stream()
        .filter(entry -> entry.has("error"))
        .forEach(entry -> groups.add(List.of(entry)));
    for (List<Data> group : groups) {
      batches.add(
          new Batch(
              group.stream().map(entry -> name(file, entry)).toList(),
              () -> table.verdicts(group)));
    }
  }

  private static List<Data> select(
      String file, Data entries, Set<String> knownKeys, Predicate<String> selection) {
    for (Data entry : entries.items()) {
      if (!knownKeys.containsAll(entry.entries().keySet())) {
        throw new IllegalArgumentException(
            name(file, entry) + " has an unknown key among " + entry.entries().keySet());
      }
    }
    return entries.items().stream().filter(entry -> selection.test(name(file, entry))).toList();
  }

  private static String name(String file, Data entry) {
    return file + ": " + entry.get(entry.has("name") ? "name" : "expr").text();
  }
}
