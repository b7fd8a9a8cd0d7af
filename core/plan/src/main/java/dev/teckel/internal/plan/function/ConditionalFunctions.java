package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.text;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Comparisons;
import java.util.List;

/** Choices between values. An argument that is not chosen raises nothing. */
final class ConditionalFunctions {
  static final List<Definition> ALL =
      List.of(
          scalar(
              "coalesce(expr...)",
              "the common type",
              "Gives the first argument that is not NULL.",
              call -> among(Op.COALESCE, call.values(), call)),
          scalar(
              "ifnull|nvl(expr, default)",
              "the common type",
              "Gives the default where the value is NULL.",
              call -> among(Op.COALESCE, call.values(), call)),
          scalar(
              "nvl2(expr, present, absent)",
              "the common type",
              "Gives the second argument where the first is not NULL, otherwise the third.",
              call -> choose(isNotNull(call.value(0)), call)),
          scalar(
              "if|iff(condition, then, otherwise)",
              "the common type",
              "Gives the second argument where the condition is true, otherwise the third.",
              call -> choose(call.condition(0), call)),
          scalar(
              "nullif(expr1, expr2)",
              "as `expr1`",
              "Gives NULL where the arguments are equal, otherwise the first.",
              call ->
                  let(
                      call.value(0),
                      value ->
                          ifElse(
                              Comparisons.compare(Op.EQUAL, value, call.value(1), call.at()),
                              nullOf(value.type()),
                              value))),
          scalar(
              "greatest(expr, other...)",
              "the common type",
              "Gives the greatest argument that is not NULL.",
              call -> among(Op.GREATEST, call.from(0, call::orderable), call)),
          scalar(
              "least(expr, other...)",
              "the common type",
              "Gives the least argument that is not NULL.",
              call -> among(Op.LEAST, call.from(0, call::orderable), call)),
          scalar(
              "typeof(expr)",
              "string",
              "Gives the name of the argument's type.",
              call -> text(call.value(0).type().toString())));

  private ConditionalFunctions() {}

  private static Scalar among(Op op, List<Scalar> values, Invocation call) {
    List<Scalar> common = Coercion.unify(values, call.at());
    return op(op, common.get(0).type(), common);
  }

  private static Scalar choose(Scalar condition, Invocation call) {
    List<Scalar> values = Coercion.unify(call.from(1, call::value), call.at());
    return ifElse(condition, values.get(0), values.get(1));
  }
}
