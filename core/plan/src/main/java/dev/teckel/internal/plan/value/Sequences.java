package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import java.util.List;

/** Arrays. */
public final class Sequences {
  private Sequences() {}

  public static Scalar indexOf(Scalar array, Scalar value) {
    return op(Op.INDEX_OF, LONG, array, value);
  }

  /** Whether the array holds the value, NULL included. */
  public static Scalar has(Scalar array, Scalar value) {
    return isNotNull(indexOf(array, value));
  }

  public static Scalar hasNull(Scalar array) {
    return has(array, nullOf(elementType(array)));
  }

  /** First appearances, in order. */
  public static Scalar distinct(Scalar array) {
    return let(
        array,
        a ->
            Idiom.DISTINCT.of(
                filter(a, (value, position) -> equal(indexOf(a, value), position)), a));
  }

  /** NULL if one of the inner arrays is. */
  public static Scalar flatten(Scalar arrays) {
    return let(arrays, a -> when(not(hasNull(a)), op(Op.FLATTEN, elementType(a), a)));
  }

  /** An empty or NULL array as an array of one NULL. */
  public static Scalar orOneNull(Scalar array) {
    return let(
        array,
        a ->
            ifElse(
                less(whole(0), size(a)),
                a,
                array(elementType(a), List.of(nullOf(elementType(a))))));
  }

  public static Scalar slice(Scalar array, Scalar from, Scalar to) {
    return op(Op.SLICE, array.type(), array, from, to);
  }

  public static Scalar reverse(Scalar array) {
    return op(Op.REVERSE_ARRAY, array.type(), array);
  }

  /** An element of an array, counted from 0, or a value of a map; NULL where there is none. */
  public static Scalar at(Scalar collection, Scalar key, Origin at) {
    if (collection.type() instanceof ArrayType) {
      long constant = ScalarFacts.wholeConstant(key).orElse(0);
      if (constant < 0) {
        throw Problems.mistyped(
            at,
            "takes the element " + constant + " of an array, which is always NULL",
            "elements count from 0; to count from the end of `a`, write `a[size(a) - "
                + -constant
                + "]`");
      }
      return element(
          collection,
          let(Coercion.count(key, at), index -> when(atMost(whole(0), index), plus(index, 1))));
    }
    if (collection.type() instanceof MapType map) {
      Coercion.meet(map.key(), key.type(), at);
      if (key.type().equals(map.key()) || map.key() == SimpleType.NULL) {
        return Maps.get(collection, key.type().equals(map.key()) ? key : nullOf(map.key()));
      }
      return let(
          collection,
          key,
          (m, k) ->
              element(
                  Maps.values(m),
                  indexOf(
                      transform(
                          Maps.keys(m),
                          (candidate, position) -> Comparisons.compare(Op.EQUAL, candidate, k, at)),
                      TRUE)));
    }
    if (collection.type() == SimpleType.NULL) {
      return collection;
    }
    throw Coercion.expected("an array or map", collection, at);
  }

  /** The element at a position from 1, or from -1 at the end. Both are used more than once. */
  public static Scalar fromEitherEnd(Scalar array, Scalar index) {
    return element(
        array,
        let(
            ifElse(less(index, whole(0)), plus(plus(size(array), 1), index), index),
            at -> when(less(whole(0), at), at)));
  }
}
