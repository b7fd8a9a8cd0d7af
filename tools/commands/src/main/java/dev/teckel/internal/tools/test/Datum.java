package dev.teckel.internal.tools.test;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value as a test writes it, before it has a type. */
sealed interface Datum {
  Datum NULL = new Null();

  /** No value. */
  record Null() implements Datum {}

  /**
   * A single value.
   *
   * @param bare whether it stood without quotes, so that it may be more than text
   */
  record Cell(String text, boolean bare) implements Datum {
    private static final Pattern NUMBER =
        Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]{1,4})?");

    /** As in a CSV file, {@code 007} is text. */
    boolean isNumber() {
      return bare && NUMBER.matcher(text).matches();
    }

    boolean isBoolean() {
      return bare && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
    }
  }

  /** A list. */
  record Items(List<Datum> items) implements Datum {}

  /** A row, a struct or a map. */
  record Fields(Map<String, Datum> fields) implements Datum {
    Datum get(String name) {
      return fields.getOrDefault(name, NULL);
    }
  }

  /** A tree that {@link JsonTree} gave. */
  static Datum ofJson(@Nullable Object json) {
    if (json instanceof Map<?, ?> object) {
      Map<String, Datum> fields = new LinkedHashMap<>();
      object.forEach((name, value) -> fields.put(String.valueOf(name), ofJson(value)));
      return new Fields(fields);
    }
    if (json instanceof List<?> items) {
      return new Items(items.stream().map(Datum::ofJson).toList());
    }
    return json == null ? NULL : new Cell(json.toString(), !(json instanceof String));
  }
}
