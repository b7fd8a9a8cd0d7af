package dev.teckel.internal.testkit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value of a case file or of a JSON output: a map, a list, a scalar or nothing. */
public record Data(@Nullable Object value) {
  boolean has(String key) {
    return value instanceof Map<?, ?> map && map.containsKey(key);
  }

  Data get(String key) {
    return new Data(value instanceof Map<?, ?> map ? map.get(key) : null);
  }

  /** The entries of a map, by the text of their keys; none if this is no map. */
  Map<String, Data> entries() {
    Map<String, Data> entries = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> entries.put(String.valueOf(key), new Data(item)));
    }
    return entries;
  }

  /** The items of a list; a scalar counts as a list of one, and nothing as an empty one. */
  List<Data> items() {
    return value instanceof List<?> list
        ? list.stream().map(Data::new).toList()
        : value == null ? List.of() : List.of(this);
  }

  List<String> texts() {
    return items().stream().map(Data::text).toList();
  }

  /** A scalar as text, which is empty for nothing. */
  String text() {
    return value == null ? "" : value.toString();
  }

  @Override
  public String toString() {
    return CaseJson.write(value);
  }
}
