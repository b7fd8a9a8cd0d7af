package dev.teckel.internal.duckdb.engine;

import dev.teckel.internal.runtime.json.JsonTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operator in DuckDB's profile of a statement.
 *
 * @param rows how many it gave
 * @param details what {@code EXPLAIN ANALYZE} shows in its box
 */
public record ProfileNode(
    String type, double seconds, long rows, Map<?, ?> details, List<ProfileNode> children) {

  /** The whole statement, as an operator without a type. */
  static ProfileNode parse(String json) {
    return new ProfileNode(
        "", 0, 0, Map.of(), nodes(map(JsonTree.readFromEngine(json)).get("operator")));
  }

  public boolean isJoin() {
    return type.endsWith("_JOIN") || type.equals("CROSS_PRODUCT");
  }

  public Optional<String> detail(String name) {
    return text(details, name);
  }

  private static List<ProfileNode> nodes(@Nullable Object list) {
    return list instanceof List<?> nodes
        ? nodes.stream().map(node -> node(map(node))).toList()
        : List.of();
  }

  private static ProfileNode node(Map<?, ?> fields) {
    return new ProfileNode(
        text(fields, "type").orElse(""),
        text(fields, "timing").map(Double::parseDouble).orElse(0.0),
        text(fields, "intermediate_rows").map(Long::parseLong).orElse(0L),
        map(fields.get("extra_info")),
        nodes(fields.get("children")));
  }

  private static Optional<String> text(Map<?, ?> fields, String name) {
    return Optional.ofNullable(fields.get(name)).map(Object::toString);
  }

  private static Map<?, ?> map(@Nullable Object value) {
    return value instanceof Map<?, ?> fields ? fields : Map.of();
  }
}
