package dev.teckel.internal.tools.schema;

import dev.teckel.internal.parser.section.DocumentReader;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.ScalarType;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.internal.runtime.json.JsonWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Expands what the parser tells of a document to JSON Schema draft 7. The first lines of {@code
 * shapes.yaml} explain the notation.
 */
public final class DocumentSchema {

  private final Map<String, Object> shapes = verbatim(load());

  private final Map<String, Object> definitions = new LinkedHashMap<>();

  private DocumentSchema() {
    shapes.forEach((name, shape) -> definitions.put(name, expand(shape)));
  }

  public static String json() {
    DocumentSchema reader = new DocumentSchema();
    Map<String, Object> schema =
        object("$schema", "http://json-schema.org/draft-07/schema#", "title", "Teckel pipeline");
    schema.putAll(reader.expand(DocumentReader.notation()));
    schema.put(
        "allOf",
        List.of(
            object("anyOf", eachRequired(List.of("input", "streamingInput", "include"))),
            object("anyOf", eachRequired(List.of("output", "streamingOutput", "include")))));
    schema.put("definitions", reader.definitions);
    return JsonWriter.document(schema, UnaryOperator.identity());
  }

  private static List<Map<String, Object>> eachRequired(Collection<String> names) {
    return names.stream().map(name -> object("required", List.of(name))).toList();
  }

  private static Node.Mapping load() {
    try (InputStream in =
        Objects.requireNonNull(DocumentSchema.class.getResourceAsStream("shapes.yaml"))) {
      return YamlLoader.load(
              new SourceFile("shapes.yaml", new String(in.readAllBytes(), StandardCharsets.UTF_8)),
              error -> {
                throw new IllegalStateException(error.render());
              })
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, Object> expand(Object shape) {
    if (shape instanceof String text) {
      String[] parts = text.split(" -- ", 2);
      Map<String, Object> schema = type(parts[0]);
      return parts.length == 1 ? schema : described(schema, parts[1]);
    }
    if (shape instanceof List<?> choices) {
      return object("anyOf", choices.stream().map(this::expand).toList());
    }
    Map<String, Object> fields = fields(shape);
    if (fields.remove("_name") instanceof String name) {
      definitions.put(name, expand(fields));
      return reference(name);
    }
    if (fields.remove("_about") instanceof String description) {
      return described(expand(fields), description);
    }
    Object item = fields.get("_list");
    if (item != null) {
      Map<String, Object> array = object("type", "array", "items", expand(item));
      if (fields.get("_least") instanceof Integer least && least > 0) {
        array.put("minItems", least);
      }
      return array;
    }
    Object entry = fields.get("_map");
    if (entry != null) {
      return object("type", "object", "additionalProperties", expand(entry));
    }
    Object literal = fields.get("_is");
    return literal == null ? record(fields) : fields(literal);
  }

  private static Map<String, Object> fields(Object mapping) {
    Map<String, Object> fields = new LinkedHashMap<>();
    ((Map<?, ?>) mapping).forEach((key, value) -> fields.put(key.toString(), value));
    return fields;
  }

  private Map<String, Object> type(String text) {

    if (text.startsWith("map of ")) {
      return expand(Map.of("_map", text.substring("map of ".length())));
    }
    if (text.contains("|")) {
      return object(
          "anyOf", List.of(object("enum", List.of(text.split("\\|", -1))), type("placeholder")));
    }
    Objects.requireNonNull(shapes.get(text), text);
    return reference(text);
  }

  private static Map<String, Object> reference(String name) {
    return object("$ref", "#/definitions/" + name);
  }

  /** Draft 7 ignores whatever stands beside a reference. */
  private static Map<String, Object> described(Map<String, Object> schema, String description) {
    Map<String, Object> described = object("description", description);
    described.putAll(schema.containsKey("$ref") ? object("allOf", List.of(schema)) : schema);
    return described;
  }

  private Map<String, Object> record(Map<String, Object> fields) {
    Map<String, Object> schema = object("type", "object");
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    List<Object> rules = new ArrayList<>();
    fields.forEach(
        (key, field) -> {
          switch (key) {
            case "_oneOf" -> {
              Map<String, Object> choices = fields(field);
              choices.forEach((name, choice) -> properties.put(name, expand(choice)));
              rules.add(object("oneOf", eachRequired(choices.keySet())));
            }
            case "_byType" ->
                fields(field)
                    .forEach(
                        (type, own) ->
                            rules.add(
                                object(
                                    "if",
                                    object(
                                        "properties",
                                        object("type", object("const", type)),
                                        "required",
                                        List.of("type")),
                                    "then",
                                    expand(own))));
            default -> {
              String name = key.replace("!", "");
              properties.put(name, name.equals(key) ? orNull(expand(field)) : expand(field));
              if (!name.equals(key)) {
                required.add(name);
              }
            }
          }
        });
    schema.put("properties", properties);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    if (!fields.containsKey("_byType")) {
      schema.putAll(
          object("patternProperties", object("^x-", true), "additionalProperties", false));
    }
    if (!rules.isEmpty()) {
      schema.put("allOf", rules);
    }
    return schema;
  }

  /** The parser takes null for a field that is left out. */
  private static Map<String, Object> orNull(Map<String, Object> schema) {
    if (schema.get("type") instanceof String type) {
      schema.put("type", List.of(type, "null"));
      return schema;
    }
    Object description = schema.remove("description");
    Map<String, Object> either = object("anyOf", List.of(schema, object("type", "null")));
    return description == null ? either : described(either, description.toString());
  }

  private static Map<String, Object> verbatim(Node node) {
    Map<String, Object> fields = new LinkedHashMap<>();
    ((Node.Mapping) node).entries().forEach((key, entry) -> fields.put(key, value(entry.value())));
    return fields;
  }

  private static Object value(Node node) {
    if (node instanceof YamlScalar scalar) {
      return switch (scalar.isTyped() ? ScalarType.of(scalar.value()) : ScalarType.STRING) {
        case INTEGER, FLOAT -> new BigDecimal(scalar.value());
        case BOOLEAN -> Boolean.valueOf(scalar.value());
        case NULL, STRING -> scalar.value();
      };
    }
    return node instanceof Node.Sequence list
        ? list.items().stream().map(DocumentSchema::value).toList()
        : verbatim(node);
  }

  private static Map<String, Object> object(Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return object;
  }
}
