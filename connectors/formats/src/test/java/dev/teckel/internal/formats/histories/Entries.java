package dev.teckel.internal.formats.histories;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The entries of a pipeline's lists. */
record Entries(List<String> inputs, List<String> steps, List<String> suites, List<String> outputs) {
  /** One pipeline that does the work of several. */
  static Entries of(List<Entries> all) {
    return new Entries(
        joined(all, Entries::inputs),
        joined(all, Entries::steps),
        joined(all, Entries::suites),
        joined(all, Entries::outputs));
  }

  private static List<String> joined(List<Entries> all, Function<Entries, List<String>> list) {
    return all.stream().map(list).flatMap(List::stream).toList();
  }

  /** With a word in the place of each {@code #}. */
  Entries naming(String word) {
    UnaryOperator<List<String>> named =
        list -> list.stream().map(entry -> entry.replace("#", word)).toList();
    return new Entries(
        named.apply(inputs), named.apply(steps), named.apply(suites), named.apply(outputs));
  }

  String yaml() {
    return "version: '3.0'\n"
        + list("input", inputs)
        + list("transformation", steps)
        + list("quality", suites)
        + list("output", outputs);
  }

  private static String list(String key, List<String> entries) {
    return entries.isEmpty()
        ? ""
        : entries.stream().collect(Collectors.joining("}\n  - {", key + ":\n  - {", "}\n"));
  }
}
