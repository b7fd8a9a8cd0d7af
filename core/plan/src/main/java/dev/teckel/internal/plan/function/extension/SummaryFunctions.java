package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.aggregate;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.function.Function;

/** Aggregates that are made of other aggregates. */
public final class SummaryFunctions {
  public static final List<Definition> ALL =
      List.of(
          aggregate(
              "mode(expr, deterministic?)",
              "as `expr`",
              "Gives the most frequent value, and the least of several.",
              SummaryFunctions::mode),
          aggregate(
              "try_sum(expr)",
              "as `sum`",
              "Is `sum`, with NULL on overflow.",
              call -> GuardFunctions.orNull(call.delegate("sum"))),
          aggregate(
              "try_avg(expr)",
              "as `avg`",
              "Is `avg`, which cannot overflow.",
              call -> call.delegate("avg")),
          aggregate(
              "regr_count(y, x)",
              "long",
              "Counts the rows that hold both values, which are those that each `regr_` function reads.",
              call -> new Pairs(call).count()),
          regression("avgx", "Gives the mean of `x`.", pairs -> pairs.of(Reducer.AVERAGE, 1)),
          regression("avgy", "Gives the mean of `y`.", pairs -> pairs.of(Reducer.AVERAGE, 0)),
          regression(
              "sxx",
              "Gives the sum of the squared deviations of `x`.",
              pairs -> pairs.total(pairs.variance(1))),
          regression(
              "syy",
              "Gives the sum of the squared deviations of `y`.",
              pairs -> pairs.total(pairs.variance(0))),
          regression(
              "sxy",
              "Gives the sum of the products of the deviations.",
              pairs -> pairs.total(pairs.covariance())),
          regression(
              "slope",
              "Gives the slope of the least-squares line; NULL where `x` never varies.",
              Pairs::slope),
          regression(
              "intercept",
              "Gives that line's `y` where `x` is 0.",
              pairs ->
                  minus(
                      pairs.of(Reducer.AVERAGE, 0),
                      times(pairs.slope(), pairs.of(Reducer.AVERAGE, 1)))),
          regression(
              "r2",
              "Gives the share of the variance of `y` that the line explains.",
              Pairs::determination));

  private SummaryFunctions() {}

  /** The rows in which neither {@code y}, at 0, nor {@code x}, at 1, is NULL. */
  private record Pairs(Invocation call) {
    Scalar side(int index) {
      return when(isNotNull(call.asDouble(1 - index)), call.asDouble(index));
    }

    Scalar of(Reducer reducer, int index) {
      return call.reduce(reducer, DOUBLE, side(index));
    }

    Scalar count() {
      if (call.isDistinct()) {
        throw call.needs(0, "given without DISTINCT");
      }
      return call.reduce(Reducer.COUNT, LONG, side(0));
    }

    Scalar variance(int index) {
      return of(Reducer.VARIANCE_POPULATION, index);
    }

    Scalar covariance() {
      return call.reduce(Reducer.COVARIANCE_POPULATION, DOUBLE, side(0), side(1));
    }

    Scalar total(Scalar mean) {
      return times(mean, op(Op.WIDEN, DOUBLE, count()));
    }

    /** Exact, where a variance may be left a little above zero. */
    Scalar varies(int index) {
      return less(of(Reducer.MIN, index), of(Reducer.MAX, index));
    }

    Scalar slope() {
      return when(varies(1), divide(covariance(), variance(1)));
    }

    Scalar determination() {
      return when(
          varies(1),
          ifElse(
              varies(0),
              let(covariance(), c -> divide(times(c, c), times(variance(0), variance(1)))),
              real(1)));
    }
  }

  private static Definition regression(String name, String doc, Function<Pairs, Scalar> body) {
    return aggregate(
        "regr_" + name + "(y, x)",
        "double",
        doc,
        call -> {
          Pairs pairs = new Pairs(call);
          return when(less(whole(0), pairs.count()), body.apply(pairs));
        });
  }

  /**
   * Java finds the longest run, since engines copy an array for each element whose lambda reads it.
   */
  private static Scalar mode(Invocation call) {
    call.flag(1, true);
    if (call.isOrdered()) {
      throw call.needs(0, "given without an order; of several values it gives the least");
    }
    Scalar values = call.site().gather(call.orderable(0), false);
    Scalar commonest =
        let(
            op(Op.SORT, values.type(), values),
            sorted -> {
              Scalar words =
                  join(transform(sorted, (value, position) -> word(call, value)), text(","));
              return element(sorted, op(Op.PARSE, LONG, LibraryFunction.LONGEST_RUN.of(words)));
            });
    return Idiom.REDUCED.of(commonest, values, text("mode"));
  }

  /** Text without a comma, which only equal values share. */
  private static Scalar word(Invocation call, Scalar value) {
    DataType type = value.type();
    if (type == STRING || type == BINARY) {
      return call.invoke("hex", value);
    }
    if (type instanceof ArrayType || type instanceof StructType) {
      return call.invoke("hex", call.invoke("to_json", value));
    }
    // Adding zero takes the sign from a negative zero.
    return Texts.of(
        type.isDateOrTimestamp()
            ? Times.micros(value)
            : type.isFloating() ? plus(value, number(0, type)) : value);
  }
}
