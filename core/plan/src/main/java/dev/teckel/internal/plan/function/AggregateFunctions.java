package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.aggregate;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DAY_INTERVAL;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME_INTERVAL;

import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Intervals;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.List;

/** Counts, sums, extremes and collections of a group. */
final class AggregateFunctions {
  static final List<Definition> ALL =
      List.of(
          aggregate(
              "count(expr...)",
              "long",
              "Counts the rows in which no argument is NULL, or all rows for `*`.",
              AggregateFunctions::count),
          aggregate(
              "count_if(condition)",
              "long",
              "Counts the rows for which the condition is true.",
              call -> call.reduce(Reducer.COUNT, LONG, when(call.truth(0), TRUE))),
          aggregate(
              "approx_count_distinct(expr, error?)",
              "long",
              "Counts distinct values; an engine may estimate.",
              call ->
                  call.site()
                      .reduce(
                          new Measure(
                              Reducer.COUNT, List.of(call.value(0)), true, TRUE, List.of(), false),
                          LONG)),
          aggregate(
              "sum(expr)",
              "long, double, decimal or interval",
              "Adds the values. A decimal gains ten digits.",
              AggregateFunctions::sum),
          aggregate(
              "avg|mean(expr)",
              "double or interval",
              "Gives the mean.",
              AggregateFunctions::average),
          aggregate(
              "min(expr)",
              "as the argument",
              "Gives the least value.",
              call -> call.reduce(Reducer.MIN, call.value(0).type(), call.orderable(0))),
          aggregate(
              "max(expr)",
              "as the argument",
              "Gives the greatest value.",
              call -> call.reduce(Reducer.MAX, call.value(0).type(), call.orderable(0))),
          aggregate(
              "min_by(expr, key)",
              "as `expr`",
              "Gives the value, even if NULL, of the row with the least key.",
              call ->
                  call.reduce(
                      Reducer.MIN_BY, call.value(0).type(), call.value(0), call.orderable(1))),
          aggregate(
              "max_by(expr, key)",
              "as `expr`",
              "Gives the value, even if NULL, of the row with the greatest key.",
              call ->
                  call.reduce(
                      Reducer.MAX_BY, call.value(0).type(), call.value(0), call.orderable(1))),
          aggregate(
              "bool_and|every(condition)",
              "boolean",
              "Tells whether every value is true.",
              call -> call.reduce(Reducer.ALL, BOOLEAN, call.truth(0))),
          aggregate(
              "bool_or|some|any(condition)",
              "boolean",
              "Tells whether any value is true.",
              call -> call.reduce(Reducer.ANY, BOOLEAN, call.truth(0))),
          aggregate(
              "any_value(expr, ignoreNulls?)",
              "as `expr`",
              "Gives the value of one of the rows.",
              call -> WindowFunctions.pick(call, Reducer.FIRST, 1, call.value(0))),
          aggregate(
              "collect_list|array_agg(expr)",
              "array",
              "Gathers the values that are not NULL, in the source's order if it has one.",
              call -> orEmpty(collect(call, call.value(0), false))),
          aggregate(
              "collect_set(expr)",
              "array",
              "Gathers the distinct values that are not NULL, in ascending order.",
              call -> orEmpty(sorted(collect(call, call.value(0), true)))),
          aggregate(
              "string_agg|listagg(expr, separator?)",
              "string",
              "Joins the values that are not NULL; `ORDER BY` may follow the arguments.",
              call ->
                  op(
                      Op.JOIN,
                      STRING,
                      collect(call, call.string(0), false),
                      text(call.has(1) ? call.constantText(1) : ""))),
          aggregate(
              "grouping(expr)",
              "integer",
              "Gives 1 where the row is a total over this key, otherwise 0.",
              AggregateFunctions::groupingBits),
          aggregate(
              "grouping_id(expr...?)",
              "integer",
              "Gives `grouping` of each key as one bit, the first key highest.",
              AggregateFunctions::groupingBits));

  private AggregateFunctions() {}

  private static Scalar count(Invocation call) {
    if (call.size() == 1 && call.syntax(0) instanceof Expr.Star star && !call.isDistinct()) {
      if (!star.qualifier().isEmpty() || !star.except().isEmpty()) {
        throw Problems.mistyped(
            call.at(0),
            "counts a `*` that stands for only some of the columns",
            "write count(*) for all rows, or count(key) for those that a join has matched");
      }
      return call.reduce(Reducer.COUNT, LONG);
    }
    if (call.size() == 1) {
      return call.reduce(Reducer.COUNT, LONG, call.value(0));
    }
    return call.reduce(
        Reducer.COUNT,
        LONG,
        letAll(
            call.values(),
            values -> when(allPresent(values), struct(call.from(0, i -> "c" + i), values))));
  }

  private static Scalar sum(Invocation call) {
    DataType given = call.value(0).type();
    boolean interval = given.isInterval() && given != MIXED_INTERVAL;
    Scalar value = interval ? Intervals.count(call.value(0)) : call.numeric(0);
    if (value.type().isFloating()) {
      return call.reduce(Reducer.SUM, DOUBLE, call.asDouble(0));
    }
    DecimalType narrow = Widening.asDecimal(value.type());
    Scalar total =
        call.reduce(Reducer.SUM, new DecimalType(DecimalType.MAX_PRECISION, narrow.scale()), value);
    DataType type =
        value.type().isWhole()
            ? LONG
            : new DecimalType(
                Math.min(DecimalType.MAX_PRECISION, narrow.precision() + 10), narrow.scale());
    if (type.equals(total.type())) {
      Scalar holdsValues = Scalars.less(Scalars.whole(0), call.reduce(Reducer.COUNT, LONG, value));
      return coalesce(
          total, when(holdsValues, Arithmetic.overflow(type, call.at()).raise(text("sum"), type)));
    }
    return Casts.orFail(
        total,
        exact ->
            interval
                ? Intervals.fromCount(op(Op.NARROW, LONG, exact), given)
                : op(Op.NARROW, type, exact),
        Arithmetic.overflow(interval ? given : type, call.at()));
  }

  private static Scalar average(Invocation call) {
    DataType given = call.value(0).type();
    if (given.isInterval() && given != MIXED_INTERVAL) {
      return Intervals.fromCount(
          Arithmetic.countOf(
              call.reduce(Reducer.AVERAGE, DOUBLE, Intervals.count(call.value(0))), 1),
          given == DAY_INTERVAL ? TIME_INTERVAL : given);
    }
    return call.reduce(
        Reducer.AVERAGE, DOUBLE, given == FLOAT ? call.asDouble(0) : call.numeric(0));
  }

  private static Scalar collect(Invocation call, Scalar value, boolean distinct) {
    return call.site()
        .reduce(
            new Measure(Reducer.COLLECT, List.of(value), distinct, TRUE, List.of(), true),
            new ArrayType(value.type()));
  }

  private static Scalar sorted(Scalar array) {
    return op(Op.SORT, array.type(), array);
  }

  private static Scalar orEmpty(Scalar array) {
    return coalesce(array, array(elementType(array), List.of()));
  }

  private static Scalar groupingBits(Invocation call) {
    List<Symbol> keys = call.site().groupKeys();
    List<? extends Scalar> asked = call.size() == 0 ? keys : call.values();
    Scalar bits = number(0, INTEGER);
    for (int i = 0; i < asked.size(); i++) {
      if (!(asked.get(i) instanceof Symbol key) || !keys.contains(key)) {
        throw call.needs(i, "a column that the step groups by");
      }
      bits = plus(times(bits, 2), call.reduce(Reducer.GROUPING, INTEGER, key));
    }
    return bits;
  }
}
