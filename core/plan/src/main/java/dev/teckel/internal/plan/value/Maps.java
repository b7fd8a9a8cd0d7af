package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.compact;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.MapType;
import java.util.List;
import java.util.function.BinaryOperator;

/** Maps, whose keys are distinct and never NULL. */
public final class Maps {
  private Maps() {}

  public static Scalar keys(Scalar map) {
    return op(Op.MAP_KEYS, new ArrayType(((MapType) map.type()).key()), map);
  }

  public static Scalar values(Scalar map) {
    return op(Op.MAP_VALUES, new ArrayType(((MapType) map.type()).value()), map);
  }

  /** The value of a key of the map's own type. DataFusion finds no nested key by itself. */
  public static Scalar get(Scalar map, Scalar key) {
    return TypeTrees.isNested(key.type())
        ? let(map, m -> element(values(m), Sequences.indexOf(keys(m), key)))
        : op(Op.MAP_GET, ((MapType) map.type()).value(), map, key);
  }

  /** An array of what the body makes of each key and value. */
  public static Scalar each(Scalar map, BinaryOperator<Scalar> body) {
    return let(
        map,
        m ->
            let(
                values(m),
                values ->
                    transform(
                        keys(m),
                        (key, position) ->
                            let(element(values, position), value -> body.apply(key, value)))));
  }

  public static Scalar entries(Scalar map) {
    return each(map, (key, value) -> struct(List.of("key", "value"), List.of(key, value)));
  }

  /** A map of keys that are known to be sound. */
  public static Scalar of(Scalar keys, Scalar values) {
    return op(Op.MAP, new MapType(elementType(keys), elementType(values)), keys, values);
  }

  /** A map that fails the run on a NULL or repeated key, or on more keys or values. */
  public static Scalar checked(Scalar keys, Scalar values, Origin at) {
    Failure failure =
        new Failure(
            at,
            ErrorCode.TYPE,
            "cannot make a map with the keys",
            "",
            "a map needs one value for each key, and keys that are distinct and not NULL");
    return let(
        keys,
        values,
        (k, v) -> {
          Scalar map = orNull(k, v);
          return failure.whereNull(map, List.of(k, v), Texts.of(k));
        });
  }

  static Scalar orNull(Scalar keys, Scalar values) {
    return let(
        keys,
        values,
        (k, v) ->
            when(
                and(equal(size(k), size(v)), equal(size(Sequences.distinct(compact(k))), size(k))),
                of(k, v)));
  }

  /** A map in which a repeated key keeps its first place and its last value. */
  public static Scalar lastWins(Scalar keys, Scalar values) {
    return let(
        keys,
        values,
        (k, v) ->
            let(
                Sequences.reverse(k),
                Sequences.reverse(v),
                (backKeys, backValues) ->
                    let(
                        Sequences.distinct(k),
                        distinct ->
                            of(
                                distinct,
                                transform(
                                    distinct,
                                    (key, position) ->
                                        element(backValues, Sequences.indexOf(backKeys, key)))))));
  }
}
