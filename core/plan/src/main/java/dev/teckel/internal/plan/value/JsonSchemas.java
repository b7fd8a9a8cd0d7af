package dev.teckel.internal.plan.value;

import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Describes one JSON value as Spark's {@code schema_of_json} and {@code schema_of_variant} do. */
public final class JsonSchemas {
  public static final String JSON_OBJECT = "STRUCT";
  public static final String VARIANT_OBJECT = "OBJECT";

  private static final JsonFactory JSON = new JsonFactory();

  private final boolean variant;

  private JsonSchemas(boolean variant) {
    this.variant = variant;
  }

  /** Empty for text that is not JSON. The word for an object tells the two notations apart. */
  public static Optional<String> describe(String json, String objectWord) {
    JsonSchemas schemas = new JsonSchemas(objectWord.equals(VARIANT_OBJECT));
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
      return parser.nextToken() == null
          ? Optional.empty()
          : Optional.of(schemas.name(schemas.read(parser)));
    } catch (JacksonException malformed) {
      return Optional.empty();
    }
  }

  private DataType read(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, DataType> fields = new TreeMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
          parser.nextToken();
          fields.put(name, read(parser));
        }
        yield TypeTrees.structOf(fields);
      }
      case START_ARRAY -> {
        DataType element = SimpleType.NULL;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          element = merge(element, read(parser));
        }
        yield new ArrayType(element);
      }
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? exact(parser) : LONG;
      case VALUE_NUMBER_FLOAT ->
          variant && parser.getString().matches("[-0-9.]+") ? exact(parser) : DOUBLE;
      case VALUE_TRUE, VALUE_FALSE -> BOOLEAN;
      case VALUE_STRING -> STRING;
      default -> SimpleType.NULL;
    };
  }

  private static DataType exact(JsonParser parser) {
    return Constants.decimal(parser.getDecimalValue()).map(Scalar::type).orElse(DOUBLE);
  }

  private DataType merge(DataType a, DataType b) {
    if (a instanceof StructType x && b instanceof StructType y) {
      Map<String, DataType> fields = new TreeMap<>();
      Stream.concat(x.fields().stream(), y.fields().stream())
          .forEach(field -> fields.merge(field.name(), field.type(), this::merge));
      return TypeTrees.structOf(fields);
    }
    if (a instanceof ArrayType x && b instanceof ArrayType y) {
      return new ArrayType(merge(x.element(), y.element()));
    }
    return Widening.common(a, b).orElse(variant ? VARIANT : STRING);
  }

  private String name(DataType type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(
              field ->
                  (field.name().matches("[A-Za-z_]\\w*")
                          ? field.name()
                          : "`" + field.name().replace("`", "``") + "`")
                      + ": "
                      + name(field.type()))
          .collect(Collectors.joining(", ", (variant ? VARIANT_OBJECT : JSON_OBJECT) + "<", ">"));
    }
    if (type instanceof ArrayType array) {
      return "ARRAY<" + name(array.element()) + ">";
    }
    if (type == SimpleType.NULL) {
      return variant ? "VOID" : "STRING";
    }
    return type == LONG ? "BIGINT" : type.toString().toUpperCase(Locale.ROOT);
  }
}
