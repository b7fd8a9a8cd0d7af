package dev.teckel.internal.plan.host;

import dev.teckel.internal.plan.value.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** JSON text, taken apart and put in compact form. */
public final class JsonValues {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private static final Pattern LONG_NUMBER = Pattern.compile("-?" + Json.LONG_NUMBER);

  /** What an object or an array holds; an array has no keys. */
  record Members(List<String> keys, List<String> values) {
    List<@Nullable String> under(List<String> wanted) {
      List<@Nullable String> found = new ArrayList<>();
      wanted.forEach(key -> found.add(keys.contains(key) ? values.get(keys.indexOf(key)) : null));
      return found;
    }
  }

  private JsonValues() {}

  /** The inside of a JSON string. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    JsonStringEncoder.getInstance().quoteAsString(text, escaped);
    return escaped.toString();
  }

  static Optional<String> compact(String json) {
    return read(json, JsonValues::copy);
  }

  static Optional<String> string(String json) {
    return read(json, JsonParser::getString);
  }

  static Optional<String> textAt(String json, List<String> keys) {
    Optional<String> reached = Optional.of(json);
    for (String key : keys) {
      reached =
          reached.flatMap(JsonValues::members).map(members -> members.under(List.of(key)).get(0));
    }
    return reached
        .filter(value -> !value.equals("null"))
        .flatMap(value -> value.startsWith("\"") ? string(value) : Optional.of(value));
  }

  static Optional<Members> members(String json) {
    return read(
        json,
        parser -> {
          Members members = new Members(new ArrayList<>(), new ArrayList<>());
          if (parser.currentToken().isStructStart()) {
            while (!parser.nextToken().isStructEnd()) {
              if (parser.currentToken() == JsonToken.PROPERTY_NAME) {
                members.keys().add(parser.currentName());
              } else {
                members.values().add(copy(parser));
              }
            }
          }
          return members;
        });
  }

  /** Nothing unless the text is one whole value. */
  private static <T> Optional<T> read(String json, Function<JsonParser, T> reader) {
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
      if (parser.nextToken() == null) {
        return Optional.empty();
      }
      T value = reader.apply(parser);
      return parser.nextToken() == null ? Optional.of(value) : Optional.empty();
    } catch (JacksonException invalid) {
      return Optional.empty();
    }
  }

  /** Copies the value that starts at the parser, and leaves that at its last token. */
  private static String copy(JsonParser parser) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    boolean afterValue = false;
    for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
      text.append(afterValue && !token.isStructEnd() ? "," : "").append(spelling(token, parser));
      afterValue = token != JsonToken.PROPERTY_NAME && !token.isStructStart();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth == 0) {
        return text.toString();
      }
    }
  }

  private static String spelling(JsonToken token, JsonParser parser) {
    return switch (token) {
      case PROPERTY_NAME -> '"' + escape(parser.currentName()) + "\":";
      case VALUE_STRING -> '"' + escape(parser.getString()) + '"';
      case VALUE_NUMBER_FLOAT ->
          Double.isFinite(parser.getDoubleValue())
                  && !LONG_NUMBER.matcher(parser.getString()).matches()
              ? Numerals.json(parser.getDoubleValue())
              : parser.getString();
      case VALUE_NUMBER_INT -> parser.getString().equals("-0") ? "0" : parser.getString();
      default -> parser.getString();
    };
  }
}
