package dev.teckel.internal.lsp.assist;

import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.tools.schema.DocumentSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the JSON Schema of a document says of one value, with its alternatives side by side. */
final class FieldShape {
  private static final Map<?, ?> SCHEMA =
      (Map<?, ?>) Objects.requireNonNull(JsonTree.read(DocumentSchema.json()));
  static final FieldShape DOCUMENT = new FieldShape(List.of(SCHEMA));

  private final List<Map<?, ?>> schemas = new ArrayList<>();
  private final Set<String> kinds = new HashSet<>();

  private FieldShape(List<?> alternatives) {
    alternatives.forEach(this::add);
  }

  private void add(@Nullable Object alternative) {
    if (!(alternative instanceof Map<?, ?> schema)) {
      return;
    }
    schemas.add(schema);
    if (schema.get("$ref") instanceof String reference) {
      String kind = reference.substring(reference.lastIndexOf('/') + 1);
      kinds.add(kind);
      add(map(SCHEMA, "definitions").get(kind));
    }
    list(schema, "anyOf").forEach(this::add);
    list(schema, "allOf").forEach(this::add);
  }

  private static Map<?, ?> map(Map<?, ?> schema, String key) {
    return schema.get(key) instanceof Map<?, ?> map ? map : Map.of();
  }

  private static List<?> list(Map<?, ?> schema, String key) {
    return schema.get(key) instanceof List<?> list ? list : List.of();
  }

  /** Whether it is the definition of this name, such as {@code asset} or {@code expression}. */
  boolean is(String kind) {
    return kinds.contains(kind);
  }

  /** Whether the schema says nothing of it. */
  boolean isUnknown() {
    return schemas.stream().allMatch(Map::isEmpty);
  }

  /** With the alternative that a mapping's {@code type} chooses. */
  FieldShape of(Node node) {
    Optional<String> type = Cursor.text(node, "type");
    FieldShape chosen =
        new FieldShape(
            schemas.stream()
                .filter(
                    schema ->
                        type.isPresent()
                            && type.get()
                                .equals(
                                    map(map(map(schema, "if"), "properties"), "type").get("const")))
                .map(schema -> map(schema, "then"))
                .toList());
    chosen.schemas.addAll(0, schemas);
    chosen.kinds.addAll(kinds);
    return chosen;
  }

  List<String> keys() {
    return schemas.stream()
        .flatMap(schema -> map(schema, "properties").keySet().stream())
        .map(String::valueOf)
        .distinct()
        .toList();
  }

  boolean requires(String key) {
    return schemas.stream()
        .anyMatch(
            schema -> schema.containsKey("properties") && list(schema, "required").contains(key));
  }

  /** The value of a key, or for an empty one an item. */
  FieldShape child(String key) {
    if (key.isEmpty() && is("templateSteps")) {
      return DOCUMENT.child("transformation").child("");
    }
    return new FieldShape(
        schemas.stream()
            .map(
                schema ->
                    key.isEmpty()
                        ? map(schema, "items")
                        : map(schema, "properties").containsKey(key)
                            ? map(map(schema, "properties"), key)
                            : map(schema, "additionalProperties"))
            .toList());
  }

  /** The values that it takes, or examples of them. */
  List<String> choices() {
    return schemas.stream()
        .flatMap(
            schema ->
                "boolean".equals(schema.get("type"))
                    ? Stream.of(true, false)
                    : Stream.concat(
                        list(schema, "enum").stream(), list(schema, "examples").stream()))
        .flatMap(
            value ->
                value instanceof Boolean
                    ? Stream.of("true", "false")
                    : Stream.of(value).filter(String.class::isInstance))
        .map(String::valueOf)
        .distinct()
        .toList();
  }

  String description() {
    return schemas.stream()
        .map(schema -> schema.get("description"))
        .filter(Objects::nonNull)
        .map(String::valueOf)
        .findFirst()
        .orElse("");
  }
}
