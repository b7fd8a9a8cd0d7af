package dev.teckel.internal.runtime.json;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Writes a tree of maps, collections and plain values. Every string passes through a mask before it
 * is escaped, so that masking can neither miss a secret nor break the JSON.
 */
public final class JsonWriter {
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
    return JsonTree.write(plain(value, mask));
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
    return JsonTree.write(plain(value, mask), indented) + "\n";
  }

  private static @Nullable Object plain(@Nullable Object value, UnaryOperator<String> mask) {
    if (value instanceof JsonWriter object) {
      return plain(object.fields, UnaryOperator.identity(), mask);
    } else if (value instanceof Map<?, ?> map) {
      return plain(map, mask, mask);
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(item -> plain(item, mask)).toList();
    } else if (value instanceof Optional<?> optional) {
      return plain(optional.orElse(null), mask);
    } else if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    } else if (value instanceof OptionalDouble number) {
      return plain(number.isPresent() ? number.getAsDouble() : null, mask);
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      return number.toString();
    } else if (value instanceof Enum<?> choice) {
      return choice.name().toLowerCase(Locale.ROOT);
    }
    return value instanceof String text ? mask.apply(text) : value;
  }

  private static Object plain(
      Map<?, ?> fields, UnaryOperator<String> nameMask, UnaryOperator<String> mask) {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    fields.forEach(
        (name, value) -> plain.put(nameMask.apply(String.valueOf(name)), plain(value, mask)));
    return plain;
  }
}
