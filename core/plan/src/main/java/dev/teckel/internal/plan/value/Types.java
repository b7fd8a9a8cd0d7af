package dev.teckel.internal.plan.value;

import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.TextSources;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Questions about types. */
public final class Types {
  private Types() {}

  /** Whether a type, or one inside it, passes a test. */
  public static boolean holds(DataType type, Predicate<DataType> test) {
    if (test.test(type)) {
      return true;
    }
    if (type instanceof ArrayType array) {
      return holds(array.element(), test);
    }
    if (type instanceof MapType map) {
      return holds(map.key(), test) || holds(map.value(), test);
    }
    return type instanceof StructType struct
        && struct.fields().stream().anyMatch(field -> holds(field.type(), test));
  }

  /** The same type over other elements, keys, values or fields. */
  public static DataType withParts(DataType type, UnaryOperator<DataType> change) {
    if (type instanceof ArrayType array) {
      return new ArrayType(change.apply(array.element()));
    }
    if (type instanceof MapType map) {
      return new MapType(change.apply(map.key()), change.apply(map.value()));
    }
    if (type instanceof StructType struct) {
      return new StructType(
          struct.fields().stream()
              .map(field -> new StructType.Field(field.name(), change.apply(field.type())))
              .toList());
    }
    return type;
  }

  /** Refuses to order a value that has no order, or that is text only by a mishap of inference. */
  public static Scalar orderable(Scalar value, Origin at) {
    TextSources.of(List.of(value)).forEach(text -> text.requireOrder(at));
    return sortable(value, at);
  }

  /** Refuses a value that has no order at all: a map, a variant or a mixed interval. */
  public static Scalar sortable(Scalar value, Origin at) {
    if (holds(
        value.type(),
        type -> type instanceof MapType || type == VARIANT || type == MIXED_INTERVAL)) {
      throw Problems.mistyped(
          at,
          "compares or sorts " + value.type() + ", which has no order",
          "use a part of the value, or its text from to_json");
    }
    return value;
  }
}
