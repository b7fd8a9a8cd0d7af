package dev.teckel.internal.common;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes nested types apart, and puts them together. */
public final class TypeTrees {
  private TypeTrees() {}

  /** The element of an array, the key and the value of a map, or the fields of a struct. */
  public static List<DataType> parts(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(array.element());
    }
    if (type instanceof MapType map) {
      return List.of(map.key(), map.value());
    }
    return type instanceof StructType struct
        ? struct.fields().stream().map(StructType.Field::type).toList()
        : List.of();
  }

  /** The parts at any depth that hold no others, in order. */
  public static Stream<DataType> leaves(DataType type) {
    return isNested(type) ? parts(type).stream().flatMap(TypeTrees::leaves) : Stream.of(type);
  }

  public static boolean isNested(DataType type) {
    return type instanceof ArrayType || type instanceof MapType || type instanceof StructType;
  }

  /** Whether equal values are alike, which the two zeros of a double are not. */
  public static boolean isFlat(DataType type) {
    return type == SimpleType.STRING
        || type.isDateOrTimestamp()
        || (type.isNumeric() && !type.isFloating());
  }

  /** Whether a type, or one inside it, passes a test. */
  public static boolean holds(DataType type, Predicate<DataType> test) {
    return test.test(type) || parts(type).stream().anyMatch(part -> holds(part, test));
  }

  /** The same type over other parts. */
  public static DataType withParts(DataType type, UnaryOperator<DataType> change) {
    if (type instanceof ArrayType array) {
      return new ArrayType(change.apply(array.element()));
    }
    if (type instanceof MapType map) {
      return new MapType(change.apply(map.key()), change.apply(map.value()));
    }
    return type instanceof StructType struct
        ? structOf(struct.fields(), StructType.Field::name, field -> change.apply(field.type()))
        : type;
  }

  /** The same type, with every type inside it that has no parts changed. */
  public static DataType withLeaves(DataType type, UnaryOperator<DataType> change) {
    return isNested(type) ? withParts(type, part -> withLeaves(part, change)) : change.apply(type);
  }

  /** A struct with a field for each item. */
  public static <T> StructType structOf(
      Collection<T> items, Function<T, String> name, Function<T, DataType> type) {
    List<StructType.Field> fields = new ArrayList<>();
    for (T item : items) {
      fields.add(new StructType.Field(name.apply(item), type.apply(item)));
    }
    return new StructType(fields);
  }

  /** A struct whose fields are given by position. */
  public static StructType structOf(
      int size, IntFunction<String> name, IntFunction<DataType> type) {
    return structOf(IntStream.range(0, size).boxed().toList(), name::apply, type::apply);
  }

  public static StructType structOf(Map<String, DataType> fields) {
    return structOf(fields.entrySet(), Map.Entry::getKey, Map.Entry::getValue);
  }

  /** A type as it is parsed, given how a field starts and what stands between parts. */
  public static String text(DataType type, UnaryOperator<String> label, String comma) {
    if (!isNested(type)) {
      return type.toString();
    }
    StringJoiner text =
        new StringJoiner(
            comma,
            type instanceof StructType ? "struct<" : type instanceof MapType ? "map<" : "array<",
            ">");
    if (type instanceof StructType struct) {
      struct
          .fields()
          .forEach(field -> text.add(label.apply(field.name()) + text(field.type(), label, comma)));
    } else {
      parts(type).forEach(part -> text.add(text(part, label, comma)));
    }
    return text.toString();
  }
}
