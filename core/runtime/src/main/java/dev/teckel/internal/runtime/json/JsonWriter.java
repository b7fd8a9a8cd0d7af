package dev.teckel.internal.runtime.json;

import java.io.StringWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Writes a tree of maps, collections and plain values. Every string passes through a mask before it
 * is escaped, so that masking can neither miss a secret nor break the JSON.
 */
public final class JsonWriter {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  private JsonWriter() {}

  /** An object, to which fields are added in order. */
  public static JsonWriter object() {
    return new JsonWriter();
  }

  /** Adds a field. An empty optional is written as null. */
  public JsonWriter with(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  /** The value on one line, without a line break. */
  public static String line(Object value, UnaryOperator<String> mask) {
    return write(value, mask, ObjectWriteContext.empty());
  }

  /** The value indented, with a final line break. */
  public static String document(Object value, UnaryOperator<String> mask) {
    ObjectWriteContext indented =
        new ObjectWriteContext.Base() {
          @Override
          public PrettyPrinter getPrettyPrinter() {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            Separators separators =
                Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator("");
            return new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
          }
        };
    return write(value, mask, indented) + "\n";
  }

  private static String write(Object value, UnaryOperator<String> mask, ObjectWriteContext style) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(style, text)) {
      write(value, mask, out);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, UnaryOperator<String> mask, JsonGenerator out) {
    if (value instanceof JsonWriter object) {
      writeObject(object.fields, UnaryOperator.identity(), mask, out);
    } else if (value instanceof Map<?, ?> map) {
      writeObject(map, mask, mask, out);
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      items.forEach(item -> write(item, mask, out));
      out.writeEndArray();
    } else if (value instanceof Optional<?> optional) {
      write(optional.orElse(null), mask, out);
    } else if (value instanceof OptionalLong number) {
      write(number.isPresent() ? number.getAsLong() : null, mask, out);
    } else if (value instanceof OptionalDouble number) {
      write(number.isPresent() ? number.getAsDouble() : null, mask, out);
    } else {
      writeScalar(value, mask, out);
    }
  }

  private static void writeObject(
      Map<?, ?> fields,
      UnaryOperator<String> nameMask,
      UnaryOperator<String> mask,
      JsonGenerator out) {
    out.writeStartObject();
    fields.forEach(
        (name, value) -> {
          out.writeName(nameMask.apply(String.valueOf(name)));
          write(value, mask, out);
        });
    out.writeEndObject();
  }

  private static void writeScalar(
      @Nullable Object value, UnaryOperator<String> mask, JsonGenerator out) {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Double number) {
      out.writeNumber(number);
    } else if (value instanceof Number number) {
      out.writeNumber(number.toString());
    } else if (value instanceof Enum<?> choice) {
      out.writeString(choice.name().toLowerCase(Locale.ROOT));
    } else {
      out.writeString(value instanceof String text ? mask.apply(text) : value.toString());
    }
  }
}
