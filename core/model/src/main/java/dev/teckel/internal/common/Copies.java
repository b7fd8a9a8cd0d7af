package dev.teckel.internal.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Unmodifiable copies that keep order and allow null, as {@code Map.copyOf} and {@code List.copyOf}
 * do not.
 */
public final class Copies {
  private Copies() {}

  public static <K, V extends @Nullable Object> Map<K, V> ordered(Map<K, V> map) {
    return Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }

  public static <T extends @Nullable Object> List<T> nullable(List<T> list) {
    return Collections.unmodifiableList(new ArrayList<>(list));
  }
}
