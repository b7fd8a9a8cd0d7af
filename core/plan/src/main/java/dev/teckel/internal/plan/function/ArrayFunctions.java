package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.compact;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Composites.upTo;
import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.internal.plan.value.Constants;
import dev.teckel.internal.plan.value.Sequences;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Types;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Functions of arrays. */
final class ArrayFunctions {
  static final List<Definition> ALL =
      List.of(
          scalar(
              "array(expr...?)",
              "array",
              "Builds an array of the arguments' common type.",
              call -> literal(call.values(), call)),
          scalar(
              "size|cardinality|array_size(expr)",
              "integer",
              "Counts the elements of an array or the entries of a map.",
              call ->
                  resize(
                      size(call.value(0).type() instanceof MapType ? call.value(0) : call.list(0)),
                      INTEGER)),
          scalar(
              "element_at(array_or_map, key)",
              "the element's type",
              "Gives an element, **counted from 0**, or a map's value; NULL if there is none. Spark's function of this name counts from 1.",
              call -> Sequences.at(call.value(0), call.value(1), call.at())),
          scalar(
              "array_contains(array, value)",
              "boolean",
              "Tells whether the array holds the value; NULL where only a NULL might be it.",
              call ->
                  searched(
                      call,
                      (array, value) ->
                          ifElse(
                              Sequences.has(array, value),
                              TRUE,
                              when(not(Sequences.hasNull(array)), FALSE)))),
          scalar(
              "array_position(array, element)",
              "integer",
              "Gives the first position of the element, from 1, or 0.",
              call ->
                  searched(
                      call,
                      (array, value) ->
                          resize(coalesce(Sequences.indexOf(array, value), whole(0)), INTEGER))),
          scalar(
              "array_remove(array, element)",
              "array",
              "Removes every occurrence of the element.",
              call ->
                  searched(
                      call,
                      (array, value) -> filter(array, (item, position) -> not(same(item, value))))),
          scalar(
              "array_compact(array)", "array", "Removes the NULLs.", call -> compact(call.list(0))),
          scalar(
              "array_distinct(array)",
              "array",
              "Keeps the first of equal elements.",
              call -> Sequences.distinct(call.list(0))),
          scalar(
              "array_union(array1, array2)",
              "array",
              "Gives the distinct elements of both.",
              call ->
                  paired(call, (a, b) -> op(Op.FLATTEN, a.type(), array(a.type(), List.of(a, b))))),
          scalar(
              "array_intersect(array1, array2)",
              "array",
              "Gives the distinct elements of the first that the second has.",
              call ->
                  paired(call, (a, b) -> filter(a, (item, position) -> Sequences.has(b, item)))),
          scalar(
              "array_except(array1, array2)",
              "array",
              "Gives the distinct elements of the first that the second lacks.",
              call ->
                  paired(
                      call, (a, b) -> filter(a, (item, position) -> not(Sequences.has(b, item))))),
          scalar(
              "array_sort(array, func?)",
              "array",
              "Sorts ascending, NULLs last; or by a lambda of two elements that is below 0 where the first comes first, which is tried on every pair.",
              call -> call.has(1) ? LambdaFunctions.sortedBy(call) : sorted(call)),
          scalar(
              "sort_array(array, ascending?)",
              "array",
              "Sorts ascending with NULLs first, or descending with NULLs last.",
              ArrayFunctions::sortArray),
          scalar(
              "array_min(array)",
              "the element's type",
              "Gives the least element that is not NULL.",
              call -> extreme(call, "min", all -> all)),
          scalar(
              "array_max(array)",
              "the element's type",
              "Gives the greatest element that is not NULL.",
              call -> extreme(call, "max", all -> Sequences.reverse(compact(all)))),
          scalar(
              "array_join(array, delimiter, nullReplacement?)",
              "string",
              "Joins the elements, skipping or replacing NULLs.",
              ArrayFunctions::joined),
          scalar(
              "array_repeat(element, count)",
              "array",
              "Builds an array of one value.",
              call ->
                  let(
                      call.value(0),
                      value ->
                          transform(
                              upTo(Series.bounded(call, call.count(1))),
                              (step, position) -> value))),
          scalar(
              "arrays_zip(array...)",
              "array of structs",
              "Pairs the elements by position, padding with NULL. A field is named as its column, or by its position from 0.",
              ArrayFunctions::zip),
          scalar(
              "flatten(array)",
              "array",
              "Puts arrays of an array end to end; NULL if one is NULL.",
              ArrayFunctions::flatten),
          scalar(
              "slice(array, start, length)",
              "array",
              "Gives `length` elements from `start`, which counts from 1, or from the end if negative.",
              ArrayFunctions::slice),
          scalar(
              "sequence(start, stop, step?)",
              "array",
              "Gives whole numbers, dates or timestamps from `start` to `stop`, inclusive. The step defaults to 1 or one day, in either direction.",
              Series::sequence));

  private ArrayFunctions() {}

  static Scalar literal(List<Scalar> values, Invocation call) {
    List<Scalar> common = Coercion.unify(values, call.at());
    return array(common.isEmpty() ? SimpleType.NULL : common.get(0).type(), common);
  }

  private static Scalar sorted(Invocation call) {
    return op(Op.SORT, call.list(0).type(), Types.orderable(call.list(0), call.at(0)));
  }

  private static Scalar extreme(Invocation call, String aggregate, UnaryOperator<Scalar> arrange) {
    return let(
        Types.orderable(call.list(0), call.at(0)),
        array ->
            Idiom.REDUCED.of(
                element(arrange.apply(op(Op.SORT, array.type(), array)), whole(1)),
                array,
                text(aggregate)));
  }

  private static Scalar sortArray(Invocation call) {
    return let(
        Types.orderable(call.list(0), call.at(0)),
        call.has(1) ? call.condition(1) : TRUE,
        (array, up) -> Idiom.SORTED.of(sortArray(array, up), array, up));
  }

  private static Scalar sortArray(Scalar array, Scalar up) {
    Scalar ascending =
        let(
            op(Op.SORT, array.type(), array),
            all ->
                when(
                    isNotNull(all),
                    op(
                        Op.FLATTEN,
                        all.type(),
                        array(
                            all.type(),
                            List.of(
                                filter(all, (item, position) -> isNull(item)), compact(all))))));
    return let(ascending, all -> ifElse(up, all, when(not(up), Sequences.reverse(all))));
  }

  /** Gives the body an array and a value of its element's type, neither of them NULL. */
  private static Scalar searched(Invocation call, BinaryOperator<Scalar> body) {
    DataType element = elementType(call.list(0));
    DataType type =
        Constants.convert(call.value(1), element).isPresent()
                && !(element == DATE && Comparisons.isWithinDay(call.value(1)))
            ? element
            : Coercion.meet(element, call.value(1).type(), call.at());
    return let(
        Casts.cast(call.list(0), new ArrayType(type), call.at()),
        Casts.cast(call.value(1), type, call.at()),
        (array, value) -> when(allPresent(List.of(array, value)), body.apply(array, value)));
  }

  private static Scalar paired(Invocation call, BinaryOperator<Scalar> body) {
    return letAll(
        Coercion.unify(call.from(0, call::list), call.at()),
        arrays ->
            when(allPresent(arrays), Sequences.distinct(body.apply(arrays.get(0), arrays.get(1)))));
  }

  private static Scalar joined(Invocation call) {
    Scalar strings = Casts.cast(call.list(0), new ArrayType(STRING), call.at());
    return call.has(2)
        ? let(
            call.string(2),
            filler ->
                when(
                    isNotNull(filler),
                    join(
                        transform(strings, (item, position) -> coalesce(item, filler)),
                        call.string(1))))
        : join(strings, call.string(1));
  }

  /** An array of what the body makes of the elements at each position of several arrays. */
  static Scalar zipped(List<Scalar> given, Function<List<Scalar>, Scalar> body) {
    return letAll(
        given,
        arrays ->
            when(
                allPresent(arrays),
                transform(
                    upTo(op(Op.GREATEST, LONG, arrays.stream().map(Composites::size).toList())),
                    (step, position) ->
                        body.apply(arrays.stream().map(array -> element(array, step)).toList()))));
  }

  private static Scalar zip(Invocation call) {
    List<String> names =
        MapFunctions.distinctNames(
            call, call.from(0, i -> call.label(i).orElse(Integer.toString(i))));
    return zipped(call.from(0, call::list), items -> struct(names, items));
  }

  private static Scalar flatten(Invocation call) {
    if (!(elementType(call.list(0)) instanceof ArrayType)) {
      throw call.needs(0, "an array of arrays");
    }
    return Sequences.flatten(call.list(0));
  }

  private static Scalar slice(Invocation call) {
    DataType type = call.list(0).type();
    return letAll(
        List.of(call.list(0), call.count(1), call.count(2)),
        given -> {
          Scalar start = given.get(1);
          Scalar taken =
              let(
                  ifElse(
                      less(start, whole(0)),
                      plus(plus(size(given.get(0)), 1), start),
                      StringFunctions.clamp(start)),
                  from ->
                      ifElse(
                          less(from, whole(1)),
                          array(elementType(given.get(0)), List.of()),
                          Sequences.slice(
                              given.get(0),
                              from,
                              plus(plus(from, StringFunctions.clamp(given.get(2))), -1))));
          Scalar noLength =
              call.rejects("as a length", "a length is 0 or more")
                  .raise(Texts.of(given.get(2)), type);
          return when(
              allPresent(given),
              ifElse(
                  equal(start, whole(0)),
                  call.rejects("as a start", "slice counts from 1, or from -1 at the end")
                      .raise(text("0"), type),
                  ifElse(less(given.get(2), whole(0)), noLength, taken)));
        });
  }
}
