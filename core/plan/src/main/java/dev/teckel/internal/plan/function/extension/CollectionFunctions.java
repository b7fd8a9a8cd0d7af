package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.fields;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.greatest;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.INTEGER;

import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Json;
import dev.teckel.internal.plan.value.Maps;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Arrays, maps and JSON, in terms of the core functions. */
public final class CollectionFunctions {
  public static final List<Definition> ALL =
      List.of(
          scalar(
              "get(array, index)",
              "the element's type",
              "Gives an element, counted from 0; NULL if there is none.",
              call ->
                  element(
                      call.list(0),
                      let(call.count(1), index -> when(atMost(whole(0), index), plus(index, 1))))),
          scalar(
              "try_element_at(array_or_map, key)",
              "the element's type",
              "Gives an element **counted from 1**, or from the end if negative, as in Spark, or a map's value; NULL if there is none.",
              CollectionFunctions::fromOne),
          scalar(
              "array_append(array, element)",
              "array",
              "Adds an element, even NULL, at the end.",
              call ->
                  Operators.concatenation(List.of(call.list(0), single(call.value(1))), call.at())),
          scalar(
              "array_prepend(array, element)",
              "array",
              "Adds an element, even NULL, at the start.",
              call ->
                  Operators.concatenation(List.of(single(call.value(1)), call.list(0)), call.at())),
          scalar(
              "array_insert(array, pos, element)",
              "array",
              "Inserts an element so that it stands at `pos`, which counts from 1, or from the end if negative. A gap is filled with NULLs.",
              CollectionFunctions::inserted),
          scalar(
              "arrays_overlap(array1, array2)",
              "boolean",
              "Tells whether two arrays share an element; NULL where only a NULL might be it.",
              call ->
                  letAll(
                      Coercion.unify(call.from(0, call::list), call.at()),
                      arrays -> overlap(arrays.get(0), arrays.get(1)))),
          scalar(
              "map_contains_key(map, key)",
              "boolean",
              "Tells whether a map has a key.",
              call -> call.invoke("array_contains", Maps.keys(call.map(0)), call.value(1))),
          scalar(
              "map_zip_with(map1, map2, func)",
              "map",
              "Merges two maps by a lambda of a key and its two values.",
              CollectionFunctions::zipped),
          scalar(
              "str_to_map(str, pairDelim?, keyValueDelim?)",
              "map<string, string>",
              "Splits text into a map at two patterns, by default `,` and `:`.",
              CollectionFunctions::toMap),
          inline(
              "inline",
              "Gives a row for each struct of an array, with its fields as columns.",
              array -> array),
          inline(
              "inline_outer",
              "Is `inline`, with one row of NULLs for an empty or NULL array.",
              Sequences::orOneNull),
          Definition.of(
              Definition.Kind.GENERATOR,
              "stack(n, expr...)",
              "rows",
              "Deals the values into `n` rows of the columns `col0`, `col1` and so on.",
              CollectionFunctions::stacked),
          scalar(
              "json_array_length(string)",
              "integer",
              "Counts the elements of a JSON array; NULL for other text.",
              call -> resize(size(Json.elements(Json.parse(call.string(0)))), INTEGER)),
          scalar(
              "json_object_keys(string)",
              "array<string>",
              "Gives the keys of a JSON object; NULL for other text.",
              call -> Json.keys(Json.parse(call.string(0)))),
          GuardFunctions.tried("parse_json", "string", "variant"));

  private CollectionFunctions() {}

  private static Scalar single(Scalar value) {
    return array(value.type(), List.of(value));
  }

  private static Scalar fromOne(Invocation call) {
    if (call.value(0).type() instanceof MapType) {
      return call.delegate("element_at");
    }
    Scalar nonZero =
        Casts.orFail(
            call.count(1),
            index -> when(not(equal(index, whole(0))), index),
            call.rejects("as a position", "try_element_at counts from 1, or from -1 at the end"));
    return let(call.list(0), nonZero, Sequences::fromEitherEnd);
  }

  private static Scalar inserted(Invocation call) {
    List<Scalar> arrays = Coercion.unify(List.of(call.list(0), single(call.value(2))), call.at());
    Scalar nonZero =
        Casts.orFail(
            call.count(1),
            index -> when(not(equal(index, whole(0))), index),
            call.rejects("as a position", "array_insert counts from 1, or from -1 at the end"));
    return letAll(
        List.of(arrays.get(0), nonZero, element(arrays.get(1), whole(1))),
        given -> {
          Scalar array = given.get(0);
          Scalar index = given.get(1);
          Scalar total = greatest(plus(size(array), 1), abs(index));
          Scalar fromEnd = less(index, whole(0));
          return when(
              allPresent(List.of(array, index)),
              let(
                  ifElse(fromEnd, plus(plus(total, index), 1), index),
                  ifElse(fromEnd, minus(total, size(array)), whole(1)),
                  (at, moved) ->
                      transform(
                          call.invoke("sequence", whole(1), total),
                          (place, position) ->
                              ifElse(
                                  equal(place, at),
                                  given.get(2),
                                  element(
                                      array,
                                      let(
                                          ifElse(less(place, at), place, minus(place, moved)),
                                          from -> when(less(whole(0), from), from)))))));
        });
  }

  private static Scalar stacked(Invocation call) {
    int rows = (int) call.constantCount(0, 1, 1);
    int width = (call.size() - 2) / rows + 1;
    List<List<Scalar>> columns =
        IntStream.range(0, width)
            .mapToObj(
                column ->
                    Coercion.unify(
                        IntStream.range(0, rows)
                            .map(row -> 1 + row * width + column)
                            .mapToObj(i -> call.has(i) ? call.value(i) : nullOf(SimpleType.NULL))
                            .toList(),
                        call.at()))
            .toList();
    List<String> names = IntStream.range(0, width).mapToObj(column -> "col" + column).toList();
    List<Scalar> records =
        IntStream.range(0, rows)
            .mapToObj(
                row -> struct(names, columns.stream().map(column -> column.get(row)).toList()))
            .toList();
    return struct(names, fields(call.site().unnest(array(records.get(0).type(), records)).value()));
  }

  private static Scalar overlap(Scalar a, Scalar b) {
    Scalar shared = filter(a, (item, position) -> and(isNotNull(item), Sequences.has(b, item)));
    Scalar unknown =
        and(
            less(whole(0), size(a)),
            less(whole(0), size(b)),
            or(Sequences.hasNull(a), Sequences.hasNull(b)));
    return when(
        allPresent(List.of(a, b)),
        ifElse(less(whole(0), size(shared)), TRUE, when(not(unknown), FALSE)));
  }

  private static Scalar zipped(Invocation call) {
    return let(
        call.map(0),
        call.map(1),
        (a, b) ->
            let(
                call.invoke("array_union", Maps.keys(a), Maps.keys(b)),
                keys ->
                    Maps.of(
                        keys,
                        transform(
                            keys,
                            (key, position) ->
                                call.lambda(
                                    2,
                                    3,
                                    key,
                                    Sequences.at(a, key, call.at()),
                                    Sequences.at(b, key, call.at()))))));
  }

  private static Scalar toMap(Invocation call) {
    Scalar pairs =
        transform(
            call.invoke("split", call.string(0), call.string(1, ",")),
            (pair, position) -> call.invoke("split", pair, call.string(2, ":"), whole(2)));
    return let(
        pairs,
        all ->
            Maps.checked(
                transform(all, (pair, position) -> element(pair, whole(1))),
                transform(all, (pair, position) -> element(pair, whole(2))),
                call.at()));
  }

  private static Definition inline(String name, String doc, UnaryOperator<Scalar> rows) {
    return Definition.of(
        Definition.Kind.GENERATOR,
        name + "(array)",
        "rows",
        doc,
        call -> {
          if (!(elementType(call.list(0)) instanceof StructType type)) {
            throw call.needs(0, "an array of structs");
          }
          return struct(type.names(), fields(call.site().unnest(rows.apply(call.list(0))).value()));
        });
  }
}
