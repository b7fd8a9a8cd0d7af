package dev.teckel.internal.protocol.json;

import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a value of the model into a JSON tree. Fields that are absent or empty are left out. */
final class ModelWriter {
  private final Consumer<Span> places;

  /** The text of a place's line is not written, so each place is shown to the caller. */
  ModelWriter(Consumer<Span> places) {
    this.places = places;
  }

  @Nullable Object write(@Nullable Object value, Type type) {
    Class<?> declared = Shapes.raw(type);
    if (value == null || declared == Object.class) {
      return WireValues.write(value);
    }
    if (declared.isSealed() && !declared.isEnum() && !(value instanceof Enum)) {
      return Collections.singletonMap(Shapes.tag(value.getClass()), write(value, value.getClass()));
    }
    if (value instanceof Optional<?> optional) {
      return write(optional.orElse(null), Shapes.held(type));
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> written = new ArrayList<>();
      items.forEach(item -> written.add(write(item, Shapes.held(type))));
      return written;
    }
    if (value instanceof Span span) {
      return span.isKnown() ? place(span) : null;
    }
    if (value instanceof AssetMetadata) {
      // Only the client's executor reads it.
      return null;
    }
    return declared.isRecord() ? fields(value) : plain(value);
  }

  private List<Object> place(Span span) {
    places.accept(span);
    List<Object> parts =
        new ArrayList<>(List.of(span.file(), span.line(), span.column(), span.length()));
    span.use().ifPresent(use -> parts.addAll(List.of(use.role(), place(use.place()))));
    return parts;
  }

  private Map<String, Object> fields(Object record) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (RecordComponent field : Shapes.fields(record.getClass())) {
      try {
        Object written = write(field.getAccessor().invoke(record), field.getGenericType());
        if (written != null
            && !written.equals(List.of())
            && !(field.getType() == Map.class && written.equals(Map.of()))) {
          fields.put(field.getName(), written);
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the model hides " + field, e);
      }
    }
    return fields;
  }

  private static @Nullable Object plain(Object value) {
    if (value instanceof OptionalInt number) {
      return number.isPresent() ? number.getAsInt() : null;
    }
    if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    }
    if (value instanceof Enum<?> choice) {
      return Shapes.word(choice);
    }
    return value instanceof Duration || value instanceof Instant ? value.toString() : value;
  }
}
