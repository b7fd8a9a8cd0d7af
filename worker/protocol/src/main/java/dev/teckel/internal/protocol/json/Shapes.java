package dev.teckel.internal.protocol.json;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What reflection tells of the model's types. No class is ever looked up by a name from outside.
 */
final class Shapes {
  private static final ClassValue<List<RecordComponent>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
          // A client of an earlier release refuses a field that it does not know.
          return Stream.of(type.getRecordComponents())
              .filter(field -> type != Diagnostic.class || !field.getName().equals("facts"))
              .toList();
        }
      };

  private static final ClassValue<Map<String, Class<?>>> VARIANTS =
      new ClassValue<>() {
        @Override
        protected Map<String, Class<?>> computeValue(Class<?> type) {
          Map<String, Class<?>> variants = new TreeMap<>();
          for (Class<?> variant : type.getPermittedSubclasses()) {
            variants.put(tag(variant), variant);
          }
          return variants;
        }
      };

  private Shapes() {}

  static List<RecordComponent> fields(Class<?> record) {
    return FIELDS.get(record);
  }

  /** The variants of a sealed type, by their tags. */
  static Map<String, Class<?>> variants(Class<?> sealed) {
    return VARIANTS.get(sealed);
  }

  static String tag(Class<?> variant) {
    String name = variant.getSimpleName();
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  static String word(Enum<?> choice) {
    return choice instanceof ErrorCode code ? code.code() : choice.name().toLowerCase(Locale.ROOT);
  }

  static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  /** What a list, an optional or a map holds. */
  static Type held(Type type) {
    Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
    return arguments[arguments.length - 1];
  }
}
