package dev.teckel.internal.tools.schema;

import dev.teckel.internal.parser.step.Steps;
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

  private final Map<String, Object> shapes = verbatim(load());

  private DocumentSchema() {
    Map<String, Object> operations = new LinkedHashMap<>(Steps.notation());
    operations.put("template", "templateUse");
    shapes.put(OPERATIONS, operations);
  }

  public static String json() {
    DocumentSchema reader = new DocumentSchema();
    Map<String, Object> definitions = new LinkedHashMap<>();
    reader.shapes.forEach(
        (name, shape) -> {
          if (!name.equals(ROOT) && !name.equals(OPERATIONS)) {
            definitions.put(name, reader.expand(shape));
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

  private Object shape(String name) {
    return Objects.requireNonNull(shapes.get(name), name);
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
    Object item = fields.get("_list");
    if (item != null && fields.get("_least") instanceof Integer least) {
      return array(expand(item), least);
    }
    Object literal = fields.get("_is");
    return literal == null ? record(fields) : fields(literal);
  }

  private static Map<String, Object> fields(Object mapping) {
    Map<String, Object> fields = new LinkedHashMap<>();
    ((Map<?, ?>) mapping).forEach((key, value) -> fields.put(key.toString(), value));
    return fields;
  }

  private static Map<String, Object> array(Map<String, Object> items, int least) {
    return least == 0
        ? object("type", "array", "items", items)
        : object("type", "array", "items", items, "minItems", least);
  }

  private Map<String, Object> type(String text) {
    Matcher list = SIZED_LIST.matcher(text);
    if (list.matches()) {
      return array(type(list.group(1)), list.group(2).length());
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

  private Map<String, Object> record(Map<String, Object> fields) {
    Map<String, Object> schema = object("type", "object");
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    List<Object> rules = new ArrayList<>();
    fields.forEach(
        (key, field) -> {
          switch (key) {
            case "_about" -> schema.put("description", field);
            case "_also" -> rules.add(field);
            case "_oneOf" -> {
              Map<String, Object> choices = fields(shape(field.toString()));
              choices.forEach((name, choice) -> properties.put(name, expand(choice)));
              rules.add(
                  object(
                      "oneOf",
                      choices.keySet().stream()
                          .map(name -> object("required", List.of(name)))
                          .toList()));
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
