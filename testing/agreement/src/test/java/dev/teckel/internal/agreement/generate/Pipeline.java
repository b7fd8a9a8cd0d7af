package dev.teckel.internal.agreement.generate;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A chain of steps from the first table to its outputs, and the tables' files. */
public final class Pipeline {
  /** The document that must be run first, if it is among the files. It makes Parquet inputs. */
  public static final String PREPARATION = "prepare.yaml";

  private static final String VERSION = "version: \"3.0\"\n";

  /** In a document, one of so many pipelines has the first table to itself. */
  private static final int UNSHARED = 5;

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

  /** For each output, whether the order of its rows is defined. */
  public List<Boolean> ordered() {
    return Stream.concat(
            IntStream.range(0, steps.size())
                .filter(i -> steps.get(i).isBranch())
                .mapToObj(i -> steps.get(i).ofResult(orderAfter(i))),
            Stream.of(orderAfter(steps.size())))
        .map(order -> order.covers(Order.ORDERED))
        .toList();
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
    List<Table> used = used(pipelines);
    used.forEach(table -> files.putAll(table.files()));
    List<Table> parquet = used.stream().filter(Table::isParquet).toList();
    if (!parquet.isEmpty()) {
      files.put(
          PREPARATION,
          VERSION
              + section("input", parquet.stream().flatMap(Table::textInputs))
              + section("output", parquet.stream().flatMap(Table::parquetOutputs)));
    }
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

  /** One document for pipelines of the same tables, each of which writes its {@link #outputs}. */
  public static String document(List<Pipeline> pipelines) {
    List<String> inputs = new ArrayList<>();
    used(pipelines).forEach(table -> inputs.add(table.input(table.name())));
    List<String> transformations = new ArrayList<>();
    List<String> outputs = new ArrayList<>();
    for (int position = 0; position < pipelines.size(); position++) {
      Pipeline pipeline = pipelines.get(position);
      String prefix = position == 0 ? "s" : "p" + position + "s";
      String asset = pipeline.tables.get(0).name();
      if (position % UNSHARED == 1 && !pipeline.tables.get(0).isParquet()) {
        asset = prefix + 0;
        inputs.add(pipeline.tables.get(0).input(asset));
      }
      List<String> written = new ArrayList<>();
      for (int i = 0; i < pipeline.steps.size(); i++) {
        Step step = pipeline.steps.get(i);
        String result = prefix + (i + 1);
        String text = step.term().text().replace("@in", asset).replace("@out", result);
        transformations.addAll(text.lines().toList());
        if (step.isBranch()) {
          written.add(result);
        } else {
          asset = result;
        }
      }
      written.add(asset);
      Iterator<String> paths = pipeline.outputs(position).iterator();
      written.forEach(
          name -> outputs.add("{name: %s, format: json, path: %s}".formatted(name, paths.next())));
    }
    return VERSION
        + section("input", inputs.stream())
        + (transformations.isEmpty() ? "" : section("transformation", transformations.stream()))
        + section("output", outputs.stream());
  }

  /** The files that it writes, if it is at this position of a document. */
  public List<String> outputs(int position) {
    return IntStream.range(0, ordered().size())
        .mapToObj(i -> "out" + position + "-" + i + ".json")
        .toList();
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
