package dev.teckel.internal.runtime.json;

import dev.teckel.internal.common.Limits;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;

/** JSON as ordered maps, lists, strings, booleans, numbers and null. */
public final class JsonTree {
  /** A level of an expression takes up to six of JSON. */
  private static final int NESTING = 6 * Limits.EXPRESSION_DEPTH + 4 * Limits.VALUE_NESTING + 50;

  private static final int ENGINE_NESTING = 20_000;

  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(ENGINE_NESTING).build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();
  private static final JsonFactory READING =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(NESTING)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private JsonTree() {}

  /** Text that is JSON already, and is written as it is. */
  public record Raw(String json) {}

  /**
   * Reads one value, with each number as a {@code BigDecimal}, or says why it cannot in an {@link
   * IllegalArgumentException}.
   */
  public static @Nullable Object read(String text) {
    return read(text, JsonParser::getDecimalValue);
  }

  /** The same, with what a function makes of each number. */
  public static @Nullable Object read(String text, Function<JsonParser, Object> number) {
    try (JsonParser in = READING.createParser(ObjectReadContext.empty(), text)) {
      if (in.nextToken() == null) {
        throw new IllegalArgumentException("it is empty");
      }
      Object value = read(in, number);
      if (in.nextToken() != null) {
        throw new IllegalArgumentException("more follows its first value");
      }
      return value;
    } catch (JacksonException e) {
      String place =
          e.getLocation() == null
              ? ""
              : " at line "
                  + e.getLocation().getLineNr()
                  + ", column "
                  + e.getLocation().getColumnNr();
      throw new IllegalArgumentException(
          e.getOriginalMessage()
                  .replaceFirst("(?s) \\((start marker|for \\w+ starting|\\d+, from) .*", "")
              + place,
          e);
    }
  }

  /** Reads what an engine says of a query, which may be deeper. Each number is its text. */
  public static @Nullable Object readFromEngine(String text) {
    try (JsonParser in = LENIENT.createParser(ObjectReadContext.empty(), text)) {
      in.nextToken();
      return read(in, JsonParser::getString);
    }
  }

  private static @Nullable Object read(JsonParser in, Function<JsonParser, Object> number) {
    return switch (in.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = in.nextName(); name != null; name = in.nextName()) {
          in.nextToken();
          fields.put(name, read(in, number));
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(in, number));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number.apply(in);
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      case VALUE_NULL -> null;
      default -> in.getString();
    };
  }

  /** The value that starts at a parser, with its numbers as written. It stops at its last token. */
  public static String textAt(JsonParser in) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = LENIENT.createGenerator(ObjectWriteContext.empty(), text)) {
      copy(in, out);
    }
    return text.toString();
  }

  /** Writes what {@link #textAt} gives. */
  public static void copy(JsonParser in, JsonGenerator out) {
    int depth = 0;
    do {
      JsonToken token = in.currentToken();
      if (token.isNumeric()) {
        out.writeNumber(in.getString());
      } else {
        out.copyCurrentEvent(in);
      }
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    } while (depth > 0 && in.nextToken() != null);
  }

  /** The value on one line. What is of no kind that JSON has is written as a string. */
  public static String write(@Nullable Object value) {
    return write(value, ObjectWriteContext.empty());
  }

  static String write(@Nullable Object value, ObjectWriteContext style) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = LENIENT.createGenerator(style, text)) {
      write(value, out);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out) {
    if (value instanceof Map<?, ?> fields) {
      out.writeStartObject();
      fields.forEach(
          (name, field) -> {
            out.writeName(String.valueOf(name));
            write(field, out);
          });
      out.writeEndObject();
    } else if (value instanceof List<?> items) {
      out.writeStartArray();
      items.forEach(item -> write(item, out));
      out.writeEndArray();
    } else if (value instanceof Raw raw) {
      out.writeRawValue(raw.json());
    } else if (value == null || value instanceof Boolean || value instanceof Number) {
      out.writeRawValue(String.valueOf(value));
    } else {
      out.writeString(value.toString());
    }
  }
}
