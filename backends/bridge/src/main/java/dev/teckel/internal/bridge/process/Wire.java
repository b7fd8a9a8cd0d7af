package dev.teckel.internal.bridge.process;

import dev.teckel.internal.runtime.json.JsonTree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JSON that the child speaks, in which a whole number is a long and any other is its text. */
public final class Wire {
  private Wire() {}

  /** One line. */
  public static String write(@Nullable Object value) {
    return JsonTree.write(value);
  }

  static Map<?, ?> read(String line) {
    return map(parse(line));
  }

  public static @Nullable Object parse(String text) {
    return JsonTree.read(
        text,
        number -> number.isExpectedNumberIntToken() ? number.getLongValue() : number.getString());
  }

  public static Map<?, ?> map(@Nullable Object value) {
    return (Map<?, ?>) Objects.requireNonNull(value);
  }

  public static List<?> list(@Nullable Object value) {
    return (List<?>) Objects.requireNonNull(value);
  }

  public static String string(@Nullable Object value) {
    return (String) Objects.requireNonNull(value);
  }

  public static long number(@Nullable Object value) {
    return (Long) Objects.requireNonNull(value);
  }
}
