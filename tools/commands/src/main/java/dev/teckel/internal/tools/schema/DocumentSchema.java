package dev.teckel.internal.tools.schema;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands {@code document.yaml}, whose first lines explain its notation, to JSON Schema draft 7.
 */
public final class DocumentSchema {
  private static final String ROOT = "document";
  private static final String OPERATIONS = "operations";
  private static final Pattern SIZED_LIST = Pattern.compile("\\[(.+)](\\+*)");

  private final Map<String, Node.Entry> shapes = load().entries();

  private DocumentSchema() {}

  public static String json() {
    DocumentSchema reader = new DocumentSchema();
    Map<String, Object> definitions = new LinkedHashMap<>();
    reader.shapes.forEach(
        (name, shape) -> {
          if (!name.equals(ROOT) && !name.equals(OPERATIONS)) {
            definitions.put(name, reader.expand(shape.value()));
          }
        });
    Map<String, Object> schema =
        object("$schema", "http://json-schema.org/draft-07/schema#", "title", "Teckel pipeline");
    schema.putAll(reader.expand(reader.shape(ROOT)));
    schema.put("definitions", definitions);
    return JsonWriter.document(schema, UnaryOperator.identity());
  }

  private static Node.Mapping load() {
    try (InputStream in =
        Objects.requireNonNull(DocumentSchema.class.getResourceAsStream("document.yaml"))) {
      return YamlLoader.load(
              new SourceFile(
                  "document.yaml", new String(in.readAllBytes(), StandardCharsets.UTF_8)),
              error -> {
                throw new IllegalStateException(error.render());
              })
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Node shape(String name) {
    return Objects.requireNonNull(shapes.get(name), name).value();
  }

  private Map<String, Object> expand(Node shape) {
    if (shape instanceof YamlScalar scalar) {
      String[] parts = scalar.value().split(" -- ", 2);
      Map<String, Object> schema = type(parts[0]);
      return parts.length == 1 ? schema : described(schema, parts[1]);
    }
    if (shape instanceof Node.Sequence choices) {
      return object("anyOf", choices.items().stream().map(this::expand).toList());
    }
    Map<String, Node.Entry> fields = ((Node.Mapping) shape).entries();
    Node.Entry literal = fields.get("_is");
    return literal == null ? record(fields) : verbatim(literal.value());
  }

  private Map<String, Object> type(String text) {
    Matcher list = SIZED_LIST.matcher(text);
    if (list.matches()) {
      Map<String, Object> array = object("type", "array", "items", type(list.group(1)));
      if (!list.group(2).isEmpty()) {
        array.put("minItems", list.group(2).length());
      }
      return array;
    }
    if (text.startsWith("map of ")) {
      return object(
          "type", "object", "additionalProperties", type(text.substring("map of ".length())));
    }
    if (text.contains("|")) {
      return object(
          "anyOf", List.of(object("enum", List.of(text.split("\\|", -1))), type("placeholder")));
    }
    shape(text);
    return object("$ref", "#/definitions/" + text);
  }

  /** Draft 7 ignores whatever stands beside a reference. */
  private static Map<String, Object> described(Map<String, Object> schema, String description) {
    Map<String, Object> described = object("description", description);
    described.putAll(schema.containsKey("$ref") ? object("allOf", List.of(schema)) : schema);
    return described;
  }

  private Map<String, Object> record(Map<String, Node.Entry> fields) {
    Map<String, Object> schema = object("type", "object");
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    List<Object> rules = new ArrayList<>();
    fields.forEach(
        (key, field) -> {
          switch (key) {
            case "_about" -> schema.put("description", ((YamlScalar) field.value()).value());
            case "_also" -> rules.add(verbatim(field.value()));
            case "_oneOf" -> {
              Map<String, Node.Entry> choices =
                  ((Node.Mapping) shape(((YamlScalar) field.value()).value())).entries();
              choices.forEach((name, choice) -> properties.put(name, expand(choice.value())));
              rules.add(
                  object(
                      "oneOf",
                      choices.keySet().stream()
                          .map(name -> object("required", List.of(name)))
                          .toList()));
            }
            case "_byType" ->
                ((Node.Mapping) field.value())
                    .entries()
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
                                    expand(own.value()))));
            default -> {
              String name = key.replace("!", "");
              properties.put(
                  name, name.equals(key) ? orNull(expand(field.value())) : expand(field.value()));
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
