package dev.teckel.internal.common;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks into trees of records, whatever their classes. */
public final class RecordTrees {
  private RecordTrees() {}

  public static List<@Nullable Object> components(Record record) {
    List<@Nullable Object> values = new ArrayList<>();
    try {
      for (Method accessor : SHAPES.get(record.getClass()).accessors()) {
        values.add(accessor.invoke(record));
      }
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
    return values;
  }

  /** Whether a value, or one within its records, lists and optionals, passes a test. */
  public static boolean holds(@Nullable Object value, Predicate<Object> test) {
    return value != null
        && (test.test(value) || parts(value).stream().anyMatch(part -> holds(part, test)));
  }

  /** Visits a value, and what is within each one for which the visitor answers true. */
  public static void walk(@Nullable Object value, Predicate<Object> visitor) {
    if (value != null && visitor.test(value)) {
      parts(value).forEach(part -> walk(part, visitor));
    }
  }

  private static Collection<?> parts(Object value) {
    if (value instanceof Record record) {
      return components(record);
    }
    if (value instanceof Collection<?> items) {
      return items;
    }
    return value instanceof Optional<?> optional ? optional.stream().toList() : List.of();
  }

  /** A record of the same class, with each component changed. */
  public static Record rebuilt(Record record, Function<@Nullable Object, @Nullable Object> change) {
    @Nullable Object[] values = components(record).toArray();
    Arrays.setAll(values, i -> change.apply(values[i]));
    try {
      return (Record) SHAPES.get(record.getClass()).constructor().newInstance(values);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** A list, optional or record with each of its parts changed; any other value as it is. */
  public static @Nullable Object withParts(
      @Nullable Object value, Function<@Nullable Object, @Nullable Object> change) {
    if (value instanceof List<?> items) {
      return items.stream().map(change).toList();
    }
    if (value instanceof Optional<?> optional) {
      return optional.map(change);
    }
    return value instanceof Record record ? rebuilt(record, change) : value;
  }

  private record Shape(Constructor<?> constructor, List<Method> accessors) {}

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          List<RecordComponent> parts = List.of(type.getRecordComponents());
          List<Method> accessors = parts.stream().map(RecordComponent::getAccessor).toList();
          accessors.forEach(accessor -> accessor.setAccessible(true));
          try {
            return new Shape(
                type.getDeclaredConstructor(
                    parts.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)),
                accessors);
          } catch (NoSuchMethodException failure) {
            throw new IllegalStateException(failure);
          }
        }
      };
}
