package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.fields;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.lambda;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.INTEGER;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Maps;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/** Functions that take a lambda, and those that turn a collection into rows. */
final class LambdaFunctions {
  static final List<Definition> ALL =
      List.of(
          scalar(
              "transform(array, func)",
              "array",
              "Maps each element. A second parameter is its index, from 0.",
              call ->
                  transform(
                      call.list(0), (item, position) -> call.lambda(1, 1, item, index(position)))),
          scalar(
              "filter(array, func)",
              "array",
              "Keeps the elements for which the lambda is true. A second parameter is the index, from 0.",
              call ->
                  filter(
                      call.list(0),
                      (item, position) ->
                          Coercion.condition(
                              call.lambda(1, 1, item, index(position)), call.at(1)))),
          scalar(
              "exists(array, func)",
              "boolean",
              "Tells whether the lambda is true of any element; NULL where only a NULL result might be.",
              call -> decided(call, TRUE)),
          scalar(
              "forall(array, func)",
              "boolean",
              "Tells whether the lambda is true of every element; NULL where only a NULL result might not be.",
              call -> decided(call, FALSE)),
          scalar(
              "aggregate|reduce(array, zero, merge, finish?)",
              "the lambda's type",
              "Folds the elements into the start value, which widens to the lambda's type.",
              LambdaFunctions::fold),
          scalar(
              "zip_with(array1, array2, func)",
              "array",
              "Maps the elements of two arrays by position, padding with NULL.",
              call ->
                  ArrayFunctions.zipped(
                      List.of(call.list(0), call.list(1)),
                      items -> call.lambda(2, 2, items.get(0), items.get(1)))),
          scalar(
              "transform_keys(map, func)",
              "map",
              "Maps each key, given the key and the value.",
              call ->
                  let(
                      call.map(0),
                      map ->
                          Maps.checked(
                              Maps.each(map, (key, value) -> call.lambda(1, 2, key, value)),
                              Maps.values(map),
                              call.at()))),
          scalar(
              "transform_values(map, func)",
              "map",
              "Maps each value, given the key and the value.",
              call ->
                  let(
                      call.map(0),
                      map ->
                          Maps.of(
                              Maps.keys(map),
                              Maps.each(map, (key, value) -> call.lambda(1, 2, key, value))))),
          scalar(
              "map_filter(map, func)",
              "map",
              "Keeps the entries for which the lambda of key and value is true.",
              call ->
                  let(
                      filter(
                          Maps.entries(call.map(0)),
                          (entry, position) ->
                              Coercion.condition(
                                  call.lambda(1, 2, field(entry, 0), field(entry, 1)), call.at(1))),
                      kept -> Maps.of(MapFunctions.column(kept, 0), MapFunctions.column(kept, 1)))),
          generator(
              "explode(expr)",
              "Gives a row for each element, or for each entry of a map as the columns `key` and `value`.",
              false,
              false),
          generator(
              "explode_outer(expr)",
              "Is `explode`, with one row of NULL for an empty or NULL collection.",
              true,
              false),
          generator(
              "posexplode(expr)",
              "Is `explode`, as the columns `pos`, from 0, and `col`.",
              false,
              true),
          generator(
              "posexplode_outer(expr)",
              "Is `posexplode`, with one row of NULL for an empty or NULL collection.",
              true,
              true));

  private LambdaFunctions() {}

  private static Scalar index(Scalar position) {
    return resize(plus(position, -1), INTEGER);
  }

  private static Scalar decided(Invocation call, Scalar decisive) {
    Scalar results =
        transform(
            call.list(0),
            (item, position) -> Coercion.condition(call.lambda(1, 1, item), call.at(1)));
    return let(
        results,
        all ->
            ifElse(
                Sequences.has(all, decisive),
                decisive,
                when(and(isNotNull(all), not(Sequences.hasNull(all))), not(decisive))));
  }

  /** Orders the elements by how many come before each, and ties by their positions. */
  static Scalar sortedBy(Invocation call) {
    BinaryOperator<Scalar> precedes =
        (a, b) -> less(Coercion.count(call.lambda(1, 2, a, b), call.at(1)), whole(0));
    return let(
        call.list(0),
        array -> {
          Scalar places =
              transform(
                  array,
                  (item, position) ->
                      struct(
                          List.of("rank", "position"),
                          List.of(
                              size(filter(array, (other, unused) -> precedes.apply(other, item))),
                              position)));
          return transform(
              op(Op.SORT, places.type(), places),
              (place, position) -> element(array, field(place, 1)));
        });
  }

  private static Scalar fold(Invocation call) {
    DataType element = elementType(call.list(0));
    DataType given = call.value(1).type();
    DataType type =
        Coercion.meet(
            given, call.lambda(2, 2, new Symbol(given), new Symbol(element)).type(), call.at(2));
    // A decimal would gain a digit at every step, so it starts as wide as it can be.
    DataType held =
        type instanceof DecimalType decimal
            ? new DecimalType(DecimalType.MAX_PRECISION, decimal.scale())
            : type;
    Scalar step =
        lambda(
            held,
            element,
            (total, item) -> Casts.cast(call.lambda(2, 2, total, item), held, call.at(2)));
    return let(
        call.list(0),
        array -> {
          Scalar result =
              op(Op.REDUCE, held, array, step, Casts.cast(call.value(1), held, call.at(1)));
          return when(isNotNull(array), call.has(3) ? call.lambda(3, 1, result) : result);
        });
  }

  private static Definition generator(
      String signature, String doc, boolean outer, boolean numbered) {
    return Definition.of(
        Definition.Kind.GENERATOR,
        signature,
        "rows",
        doc,
        call -> {
          boolean map = call.value(0).type() instanceof MapType;
          Scalar array = map ? Maps.entries(call.value(0)) : call.list(0);
          CallSite.Element element = call.site().unnest(outer ? Sequences.orOneNull(array) : array);
          List<String> names = new ArrayList<>(map ? List.of("key", "value") : List.of("col"));
          List<Scalar> values =
              new ArrayList<>(map ? fields(element.value()) : List.of(element.value()));
          if (numbered) {
            names.add(0, "pos");
            values.add(
                0, when(outer ? less(whole(0), size(array)) : TRUE, index(element.position())));
          }
          return struct(names, values);
        });
  }
}
