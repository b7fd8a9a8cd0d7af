package dev.teckel.internal.protocol.json;

import dev.teckel.internal.common.Limits;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds a value of the model from a JSON tree, and refuses whatever it does not know. */
final class ModelReader {
  private static final Map<Class<?>, Object> ABSENT =
      Map.of(
          List.class, List.of(),
          Map.class, Map.of(),
          Optional.class, Optional.empty(),
          OptionalInt.class, OptionalInt.empty(),
          OptionalLong.class, OptionalLong.empty(),
          Span.class, Span.NONE,
          AssetMetadata.class, AssetMetadata.NONE);

  private final UnaryOperator<Span> places;
  private final Deque<String> path = new ArrayDeque<>();

  ModelReader(UnaryOperator<Span> places) {
    this.places = places;
  }

  /** Where reading stands, or where it failed. */
  String path() {
    return String.join("", path);
  }

  @Nullable Object read(@Nullable Object json, Type type) {
    Class<?> wanted = Shapes.raw(type);
    if (wanted == Object.class) {
      return WireValues.read(json);
    }
    if (json == null) {
      return Optional.ofNullable(ABSENT.get(wanted))
          .orElseThrow(() -> new IllegalArgumentException("it is missing"));
    }
    if (wanted == Optional.class) {
      return Optional.ofNullable(read(json, Shapes.held(type)));
    }
    if (wanted == List.class) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : as(json, List.class, "a list")) {
        items.add(at("[" + items.size() + "]", item, Shapes.held(type)));
      }
      return items;
    }
    if (wanted == Map.class) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      object(json)
          .forEach(
              (key, value) ->
                  entries.put(String.valueOf(key), at("." + key, value, Shapes.held(type))));
      return entries;
    }
    if (wanted == Span.class) {
      return places.apply(span(as(json, List.class, "a list")));
    }
    if (wanted == DataType.class && json instanceof String) {
      return choice(json, SimpleType.class);
    }
    if (wanted.isEnum()) {
      return choice(json, wanted);
    }
    if (wanted.isSealed()) {
      return variant(object(json), wanted);
    }
    return wanted.isRecord() ? record(object(json), wanted) : plain(json, wanted);
  }

  private @Nullable Object at(String step, @Nullable Object json, Type type) {
    path.addLast(step);
    Object value = read(json, type);
    path.removeLast();
    return value;
  }

  private Span span(List<?> parts) {
    if (parts.size() != 4 && parts.size() != 6) {
      throw new IllegalArgumentException("a file, a line, a column and a length are needed");
    }
    return new Span(
        as(parts.get(0), String.class, "a string"),
        position(parts.get(1)),
        position(parts.get(2)),
        position(parts.get(3)),
        "",
        parts.size() == 4
            ? Optional.empty()
            : Optional.of(
                new Span.Use(
                    as(parts.get(4), String.class, "a string"),
                    span(as(parts.get(5), List.class, "a list")))));
  }

  /** A message draws a line as long as these say. */
  private static int position(@Nullable Object json) {
    int position = number(json).intValueExact();
    if (position < 0 || position > Limits.DOCUMENT_BYTES) {
      throw new IllegalArgumentException("no document has such a place");
    }
    return position;
  }

  private static Object choice(Object json, Class<?> type) {
    List<String> words =
        Arrays.stream(type.getEnumConstants())
            .map(choice -> Shapes.word((Enum<?>) choice))
            .toList();
    int position = words.indexOf(as(json, String.class, "a string"));
    if (position < 0) {
      throw new IllegalArgumentException("it is not one of " + String.join(", ", words));
    }
    return type.getEnumConstants()[position];
  }

  private @Nullable Object variant(Map<?, ?> tagged, Class<?> sealed) {
    Map<String, Class<?>> variants = Shapes.variants(sealed);
    String tag = tagged.size() == 1 ? String.valueOf(tagged.keySet().iterator().next()) : "";
    Class<?> variant = variants.get(tag);
    if (variant == null) {
      throw new IllegalArgumentException(
          "it needs one key, out of " + String.join(", ", variants.keySet()));
    }
    return at("." + tag, tagged.get(tag), variant);
  }

  private Object record(Map<?, ?> json, Class<?> type) {
    List<RecordComponent> fields = Shapes.fields(type);
    for (Object name : json.keySet()) {
      if (fields.stream().noneMatch(field -> field.getName().equals(name))) {
        throw new IllegalArgumentException("it has no field `" + name + "`");
      }
    }
    @Nullable Object[] values = new @Nullable Object[fields.size()];
    Class<?>[] types = new Class<?>[fields.size()];
    for (int i = 0; i < values.length; i++) {
      RecordComponent field = fields.get(i);
      values[i] = at("." + field.getName(), json.get(field.getName()), field.getGenericType());
      types[i] = field.getType();
    }
    try {
      Object record = type.getConstructor(types).newInstance(values);
      if (record instanceof Expr.Literal literal) {
        WireValues.requireFit(literal);
      }
      return record;
    } catch (InvocationTargetException refused) {
      throw new IllegalArgumentException(
          Objects.requireNonNullElse(refused.getCause(), refused).getMessage(), refused);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the model hides " + type, e);
    }
  }

  private static Object plain(Object json, Class<?> type) {
    if (type == String.class) {
      return as(json, String.class, "a string");
    } else if (type == boolean.class) {
      return as(json, Boolean.class, "true or false");
    } else if (type == int.class) {
      return number(json).intValueExact();
    } else if (type == long.class) {
      return number(json).longValueExact();
    } else if (type == double.class) {
      return number(json).doubleValue();
    } else if (type == OptionalInt.class) {
      return OptionalInt.of(number(json).intValueExact());
    } else if (type == OptionalLong.class) {
      return OptionalLong.of(number(json).longValueExact());
    } else if (type == Instant.class) {
      return Instant.parse(as(json, String.class, "a string"));
    } else if (type == Duration.class) {
      return Duration.parse(as(json, String.class, "a string"));
    }
    throw new IllegalStateException(type + " has no JSON form");
  }

  private static BigDecimal number(@Nullable Object json) {
    return as(json, BigDecimal.class, "a number");
  }

  private static Map<?, ?> object(Object json) {
    return as(json, Map.class, "an object");
  }

  private static <T> T as(@Nullable Object json, Class<T> type, String wanted) {
    if (!type.isInstance(json)) {
      throw new IllegalArgumentException(wanted + " is needed");
    }
    return type.cast(Objects.requireNonNull(json));
  }
}
