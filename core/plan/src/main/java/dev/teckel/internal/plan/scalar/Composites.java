package dev.teckel.internal.plan.scalar;

import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Builds arrays and structs and takes them apart, on the terms of {@link Scalars}. */
public final class Composites {
  private Composites() {}

  public static Scalar array(DataType element, List<Scalar> values) {
    return op(Op.ARRAY, new ArrayType(element), values);
  }

  public static DataType elementType(Scalar array) {
    return ((ArrayType) array.type()).element();
  }

  public static Scalar size(Scalar collection) {
    return op(Op.SIZE, LONG, collection);
  }

  public static Scalar element(Scalar array, Scalar position) {
    return op(Op.ELEMENT, elementType(array), array, position);
  }

  /** The longs from 1 to a count. */
  public static Scalar upTo(Scalar count) {
    return op(Op.SERIES, new ArrayType(LONG), whole(1), count, whole(1));
  }

  /** Maps each element, given with its position. */
  public static Scalar transform(Scalar array, BinaryOperator<Scalar> body) {
    Scalar lambda = lambda(elementType(array), LONG, body);
    return op(Op.TRANSFORM, new ArrayType(lambda.type()), array, lambda);
  }

  /** Keeps the elements for which the condition, given each with its position, is true. */
  public static Scalar filter(Scalar array, BinaryOperator<Scalar> condition) {
    return op(Op.FILTER, array.type(), array, lambda(elementType(array), LONG, condition));
  }

  /** Whether the condition is true for some element. */
  public static Scalar anyOf(Scalar array, BinaryOperator<Scalar> condition) {
    return less(whole(0), size(filter(array, condition)));
  }

  public static Scalar compact(Scalar array) {
    return filter(array, (value, position) -> isNotNull(value));
  }

  public static Scalar join(Scalar strings, Scalar separator) {
    return op(Op.JOIN, STRING, compact(strings), separator);
  }

  public static Scalar lambda(DataType first, DataType second, BinaryOperator<Scalar> body) {
    Symbol a = new Symbol(first);
    Symbol b = new Symbol(second);
    return new Scalar.Lambda(List.of(a, b), body.apply(a, b));
  }

  public static Scalar struct(List<String> names, List<Scalar> values) {
    return op(
        Op.STRUCT, TypeTrees.structOf(names.size(), names::get, i -> values.get(i).type()), values);
  }

  /**
   * A struct of a type's names and the values at their positions, or NULL where {@code from} is.
   */
  public static Scalar structFrom(
      Scalar from, StructType type, BiFunction<Scalar, Integer, Scalar> field) {
    return let(
        from,
        whole ->
            when(
                isNotNull(whole),
                struct(
                    type.names(),
                    IntStream.range(0, type.fields().size())
                        .mapToObj(i -> field.apply(whole, i))
                        .toList())));
  }

  public static Scalar field(Scalar struct, int position) {
    if (struct instanceof Scalar.Call call && call.op() == Op.STRUCT) {
      return call.arguments().get(position);
    }
    return op(
        Op.FIELD,
        ((StructType) struct.type()).fields().get(position).type(),
        struct,
        whole(position));
  }

  /** Every field of a struct, which should be a symbol. */
  public static List<Scalar> fields(Scalar struct) {
    return IntStream.range(0, ((StructType) struct.type()).fields().size())
        .mapToObj(i -> field(struct, i))
        .toList();
  }
}
