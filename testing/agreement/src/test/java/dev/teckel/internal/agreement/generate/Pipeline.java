package dev.teckel.internal.agreement.generate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A chain of steps from the first table to one output, and the tables' files. */
public final class Pipeline {
  private final String name;
  private final List<Table> tables;
  private final List<Step> steps;
  private String text;

  Pipeline(String name, List<Table> tables, List<Step> steps) {
    this.name = name;
    this.tables = List.copyOf(tables);
    this.steps = List.copyOf(steps);
  }

  /** Its seed and number. */
  public String name() {
    return name;
  }

  List<Table> tables() {
    return tables;
  }

  List<Step> steps() {
    return steps;
  }

  /** Whether the order of the output's rows is defined. */
  public boolean isOrdered() {
    return orderAfter(steps.size()).covers(Order.ORDERED);
  }

  /** Whether the last digits of an output's column are open. */
  public static boolean isRough(String column) {
    return column.contains(Column.ROUGH);
  }

  /** Whether an output's column may hold floats or doubles that are exact. */
  public static boolean mayBeFloat(String column) {
    return column.startsWith("real");
  }

  /** Whether each step has the order that it needs. */
  boolean hasOneAnswer() {
    return IntStream.range(0, steps.size())
        .allMatch(i -> orderAfter(i).covers(steps.get(i).needs()));
  }

  private Order orderAfter(int count) {
    Order order = Order.KEYED;
    for (Step step : steps.subList(0, count)) {
      order = step.after(order);
    }
    return order;
  }

  /** The content of each input, by path. */
  public Map<String, String> files() {
    return files(List.of(this));
  }

  /** The same for pipelines of the same tables. */
  public static Map<String, String> files(List<Pipeline> pipelines) {
    Map<String, String> files = new LinkedHashMap<>();
    used(pipelines).forEach(table -> files.put(table.path(), table.content()));
    return files;
  }

  private static List<Table> used(List<Pipeline> pipelines) {
    List<Table> tables = pipelines.get(0).tables;
    return tables.stream()
        .filter(
            table ->
                table.equals(tables.get(0))
                    || pipelines.stream()
                        .flatMap(pipeline -> pipeline.steps.stream())
                        .anyMatch(
                            step -> step.term().mentions("(from: |views: \\[t, )" + table.name())))
        .toList();
  }

  /** The document of this pipeline alone. */
  public String document() {
    return document(List.of(this));
  }

  /** One document for pipelines of the same tables, each of which writes its {@link #output}. */
  public static String document(List<Pipeline> pipelines) {
    List<String> transformations = new ArrayList<>();
    List<String> outputs = new ArrayList<>();
    for (Pipeline pipeline : pipelines) {
      String prefix = outputs.isEmpty() ? "s" : "p" + outputs.size() + "s";
      String asset = pipeline.tables.get(0).name();
      for (int i = 0; i < pipeline.steps.size(); i++) {
        String text = pipeline.steps.get(i).term().text().replace("@in", asset);
        asset = prefix + (i + 1);
        transformations.addAll(text.replace("@out", asset).lines().toList());
      }
      outputs.add("{name: %s, format: json, path: %s}".formatted(asset, output(outputs.size())));
    }
    return "version: \"3.0\"\n"
        + section("input", used(pipelines).stream().map(Table::input))
        + (transformations.isEmpty() ? "" : section("transformation", transformations.stream()))
        + section("output", outputs.stream());
  }

  /** The file that the pipeline at this position of a document writes. */
  public static String output(int position) {
    return position == 0 ? "out.json" : "out" + position + ".json";
  }

  private static String section(String key, Stream<String> entries) {
    return entries.collect(Collectors.joining("\n  - ", key + ":\n  - ", "\n"));
  }

  @Override
  public String toString() {
    if (text == null) {
      text = document() + files();
    }
    return text;
  }
}
