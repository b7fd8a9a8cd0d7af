package dev.teckel.internal.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions over the table of one file, by making a pipeline case of them. */
final class ExpressionTable {
  private final Data table;
  private final Judge judge;
  private final FutureTask<Optional<String>> loading = new FutureTask<>(this::load);

  ExpressionTable(Data table, Judge judge) {
    this.table = table;
    this.judge = judge;
  }

  List<Optional<String>> verdicts(List<Data> entries) {
    loading.run();
    Optional<String> problem = Schedule.await(loading);
    return problem.isPresent() ? Collections.nCopies(entries.size(), problem) : bisect(entries);
  }

  /** An error of the table itself must not pass for the one that an entry expects. */
  private Optional<String> load() {
    Data constant =
        new Data(
            Map.of(
                "expr", "1", "values", Collections.nCopies(table.get("rows").items().size(), 1)));
    return judge
        .verdict(asCase(List.of(constant)))
        .map(problem -> "the table does not load: " + problem);
  }

  /** Tries the entries in one run, and halves the batch to find those that fail. */
  private List<Optional<String>> bisect(List<Data> entries) {
    Optional<String> problem = judge.verdict(asCase(entries));
    if (problem.isEmpty() || entries.size() == 1) {
      return Collections.nCopies(entries.size(), problem);
    }
    int half = entries.size() / 2;
    return Stream.concat(
            bisect(entries.subList(0, half)).stream(),
            bisect(entries.subList(half, entries.size())).stream())
        .toList();
  }

  private Data asCase(List<Data> entries) {
    List<String> typed = new ArrayList<>();
    table
        .get("columns")
        .entries()
        .forEach((name, type) -> typed.add("CAST(" + name + " AS " + type.text() + ") as " + name));
    List<String> derived = new ArrayList<>(List.of("*"));
    table
        .get("derived")
        .entries()
        .forEach((name, expression) -> derived.add(expression.text() + " as " + name));
    List<Object> steps =
        new ArrayList<>(List.of(select("typed", "raw", typed), select("t", "typed", derived)));
    List<Object> outputs = new ArrayList<>();
    Map<String, Object> expect = new LinkedHashMap<>();
    for (int n = 0; n < entries.size(); n++) {
      Data entry = entries.get(n);
      steps.add(select("v" + n, "t", List.of(entry.get("expr").text() + " as v")));
      steps.add(
          select(
              "e" + n,
              "v" + n,
              entry.has("type") ? List.of("v", "typeof(v) as type") : List.of("v")));
      outputs.add(Map.of("name", "e" + n, "format", "json", "path", "e" + n + ".json"));
      if (!entry.has("error")) {
        expect.put("e" + n + ".json", expected(entry));
      }
    }
    Object input = Map.of("name", "raw", "format", "json", "path", "t.json");
    String pipeline =
        Data.json(
            Map.of(
                "version",
                "3.0",
                "input",
                List.of(input),
                "transformation",
                steps,
                "output",
                outputs));
    Map<String, @Nullable Object> result =
        new HashMap<>(
            Map.of(
                "files",
                Map.of("t.json", rows()),
                "pipeline",
                pipeline.replace("$", "$$"),
                "expect",
                expect));
    if (entries.get(0).has("error")) {
      result.put("error", entries.get(0).get("error").value());
    }
    return new Data(result);
  }

  private static Object select(String name, String from, List<String> columns) {
    return Map.of("name", name, "select", Map.of("from", from, "columns", columns));
  }

  private static Object expected(Data entry) {
    List<String> columns = entry.has("type") ? List.of("v", "type") : List.of("v");
    List<Data> values =
        entry.has("values") ? entry.get("values").items() : List.of(entry.get("value"));
    return Map.of(
        "columns",
        columns,
        "rows",
        values.stream()
            .map(
                value ->
                    Arrays.asList(value.value(), entry.get("type").value())
                        .subList(0, columns.size()))
            .toList());
  }

  private String rows() {
    List<String> names = List.copyOf(table.get("columns").entries().keySet());
    StringBuilder lines = new StringBuilder();
    for (Data row : table.get("rows").items()) {
      Map<String, Data> members = new LinkedHashMap<>();
      for (Data value : row.items()) {
        members.put(names.get(members.size()), value);
      }
      lines.append(Data.json(members)).append('\n');
    }
    return lines.toString();
  }
}
