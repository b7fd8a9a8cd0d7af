package dev.teckel.internal.common;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks into trees of records, whatever their classes. */
public final class RecordTrees {
  private RecordTrees() {}

  public static List<@Nullable Object> components(Record record) {
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        values.add(accessor.invoke(record));
      } catch (ReflectiveOperationException failure) {
        throw new IllegalStateException(failure);
      }
    }
    return values;
  }

  /** Whether a value, or one within its records, lists and optionals, passes a test. */
  public static boolean holds(@Nullable Object value, Predicate<Object> test) {
    if (value == null) {
      return false;
    }
    Collection<?> parts = List.of();
    if (value instanceof Record record) {
      parts = components(record);
    } else if (value instanceof Collection<?> items) {
      parts = items;
    } else if (value instanceof Optional<?> optional) {
      parts = optional.stream().toList();
    }
    return test.test(value) || parts.stream().anyMatch(part -> holds(part, test));
  }
}
