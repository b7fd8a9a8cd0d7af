package dev.teckel.internal.testkit;

import dev.teckel.internal.runtime.json.JsonTree;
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
    return json(value);
  }

  static String json(@Nullable Object value) {
    return JsonTree.write(plain(value));
  }

  /** One value of JSON. */
  static Data read(String json) {
    return new Data(
        JsonTree.read(
            json,
            number ->
                number.isExpectedNumberIntToken()
                    ? number.getBigIntegerValue()
                    : (Object) number.getDoubleValue()));
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> members = new LinkedHashMap<>(map);
      members.replaceAll((name, member) -> plain(member));
      return members;
    }
    return value instanceof List<?> list
        ? list.stream().map(Data::plain).toList()
        : value instanceof Data data ? plain(data.value) : value;
  }
}
