package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.aggregate;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.function.Function;

/** Ranks, and values of other rows. */
final class WindowFunctions {
  static final List<Definition> ALL =
      List.of(
          window(
              "row_number()",
              "integer",
              "Numbers the rows of the partition from 1.",
              call -> rank(call, Reducer.ROW_NUMBER)),
          window(
              "rank()",
              "integer",
              "Ranks the rows; a tie leaves a gap after it.",
              call -> rank(call, Reducer.RANK)),
          window(
              "dense_rank()",
              "integer",
              "Ranks the rows without gaps.",
              call -> rank(call, Reducer.DENSE_RANK)),
          window(
              "percent_rank()",
              "double",
              "Gives the rank as a fraction from 0 to 1.",
              call -> call.reduce(Reducer.PERCENT_RANK, DOUBLE)),
          window(
              "cume_dist()",
              "double",
              "Gives the share of rows up to this one and its ties.",
              call -> call.reduce(Reducer.CUMULATIVE_DISTRIBUTION, DOUBLE)),
          window(
              "ntile(n)",
              "integer",
              "Deals the rows into `n` runs of nearly equal size.",
              call -> rank(call, Reducer.NTILE, whole(call.constantCount(0, 1, 1)))),
          window(
              "lag(expr, offset?, default?)",
              "as `expr`",
              "Gives the value of an earlier row, or the default where there is none.",
              call -> shifted(call, Reducer.LAG, Reducer.LEAD)),
          window(
              "lead(expr, offset?, default?)",
              "as `expr`",
              "Gives the value of a later row, or the default where there is none.",
              call -> shifted(call, Reducer.LEAD, Reducer.LAG)),
          aggregate(
              "first_value|first(expr, ignoreNulls?)",
              "as `expr`",
              "Gives the first value of the frame or group.",
              call -> pick(call, Reducer.FIRST, 1, call.value(0))),
          aggregate(
              "last_value|last(expr, ignoreNulls?)",
              "as `expr`",
              "Gives the last value of the frame or group.",
              call -> pick(call, Reducer.LAST, 1, call.value(0))),
          window(
              "nth_value(expr, n, ignoreNulls?)",
              "as `expr`",
              "Gives the value of the frame's row `n`, counted from 1.",
              call ->
                  pick(call, Reducer.NTH, 2, call.value(0), whole(call.constantCount(1, 1, 1)))));

  private WindowFunctions() {}

  private static Definition window(
      String signature, String result, String doc, Function<Invocation, Scalar> body) {
    return Definition.of(Definition.Kind.WINDOW, signature, result, doc, body);
  }

  private static Scalar rank(Invocation call, Reducer reducer, Scalar... operands) {
    return resize(call.reduce(reducer, LONG, operands), INTEGER);
  }

  /** The value of one row, where the argument at {@code flag} says whether NULLs are skipped. */
  static Scalar pick(Invocation call, Reducer reducer, int flag, Scalar... operands) {
    return call.site()
        .reduce(
            new Measure(reducer, List.of(operands), false, TRUE, List.of(), call.flag(flag, false)),
            operands[0].type());
  }

  private static Scalar shifted(Invocation call, Reducer reducer, Reducer opposite) {
    long offset = call.constantCount(1, 1, -Integer.MAX_VALUE);
    Scalar otherwise = call.has(2) ? call.value(2) : nullOf(SimpleType.NULL);
    DataType common = Coercion.meet(call.value(0).type(), otherwise.type(), call.at());
    DataType type = call.value(0).type() == SimpleType.NULL ? common : call.value(0).type();
    return call.reduce(
        offset < 0 ? opposite : reducer,
        type,
        Casts.cast(call.value(0), type, call.at()),
        whole(Math.abs(offset)),
        Casts.cast(otherwise, type, call.at()));
  }
}
