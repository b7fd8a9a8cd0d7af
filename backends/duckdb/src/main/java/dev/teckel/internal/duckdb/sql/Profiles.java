package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.execution.profile.Operator;
import dev.teckel.internal.execution.profile.Operator.Kind;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.runtime.json.JsonTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads DuckDB's profile of a statement. */
public final class Profiles {
  private Profiles() {}

  /** The top operator, given the inputs that the statement read. */
  public static Operator read(String json, List<Dataset> inputs, NumberedScans numbered) {
    return new Operator(
        Kind.OTHER,
        Optional.empty(),
        0,
        0,
        operators(field(JsonTree.readFromEngine(json), "operator"), inputs, numbered));
  }

  private static List<Operator> operators(
      @Nullable Object list, List<Dataset> inputs, NumberedScans numbered) {
    return list instanceof List<?> nodes
        ? nodes.stream().map(node -> operator(node, inputs, numbered)).toList()
        : List.of();
  }

  private static Operator operator(Object node, List<Dataset> inputs, NumberedScans numbered) {
    Object details = field(node, "extra_info");
    Optional<String> source =
        text(details, "Table")
            .map(table -> table.substring(table.lastIndexOf('.') + 1))
            .or(() -> text(details, "Filename(s)").flatMap(files -> reading(files, inputs)));
    // The rows of such a table were counted as it was filled.
    Optional<String> stored = source.flatMap(numbered::inputIn);
    return new Operator(
        source.isPresent() ? Kind.READ : kind(text(node, "type").orElse("")),
        stored.or(() -> source),
        text(node, "timing").map(Double::parseDouble).orElse(0.0),
        stored.isPresent() ? 0 : text(node, "intermediate_rows").map(Long::parseLong).orElse(0L),
        operators(field(node, "children"), inputs, numbered));
  }

  private static Optional<String> reading(String files, List<Dataset> inputs) {
    return inputs.stream()
        .filter(
            input ->
                input.groups().stream()
                    .flatMap(group -> group.files().stream())
                    .anyMatch(file -> (files + ",").contains(file.path() + ",")))
        .map(input -> input.origin().asset())
        .findFirst();
  }

  private static Kind kind(String type) {
    if (type.endsWith("_JOIN") || type.equals("CROSS_PRODUCT")) {
      return Kind.JOIN;
    }
    return switch (type) {
      case "PROJECTION", "FILTER" -> Kind.EXPRESSIONS;
      case "HASH_GROUP_BY",
          "PERFECT_HASH_GROUP_BY",
          "UNGROUPED_AGGREGATE",
          "PARTITIONED_AGGREGATE" ->
          Kind.AGGREGATE;
      case "WINDOW", "STREAMING_WINDOW" -> Kind.WINDOW;
      case "ORDER_BY", "TOP_N" -> Kind.SORT;
      case "UNNEST" -> Kind.EXPLODE;
      case "CREATE_TABLE_AS", "BATCH_CREATE_TABLE_AS" -> Kind.STORE;
      case "COPY_TO_FILE", "BATCH_COPY_TO_FILE" -> Kind.WRITE;
      default -> Kind.OTHER;
    };
  }

  private static Optional<String> text(@Nullable Object node, String name) {
    return Optional.ofNullable(field(node, name)).map(Object::toString);
  }

  private static @Nullable Object field(@Nullable Object node, String name) {
    return node instanceof Map<?, ?> fields ? fields.get(name) : null;
  }
}
