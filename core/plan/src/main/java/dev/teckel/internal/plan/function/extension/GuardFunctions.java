package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import java.util.List;

/** Tests of values, failures on purpose, and arithmetic that gives NULL in place of a failure. */
public final class GuardFunctions {
  public static final List<Definition> ALL =
      List.of(
          scalar("isnull(expr)", "boolean", "Is `expr IS NULL`.", call -> isNull(call.value(0))),
          scalar(
              "isnotnull(expr)",
              "boolean",
              "Is `expr IS NOT NULL`.",
              call -> isNotNull(call.value(0))),
          scalar(
              "equal_null(expr1, expr2)",
              "boolean",
              "Is `expr1 <=> expr2`.",
              call -> Comparisons.compare(Op.SAME, call.value(0), call.value(1), call.at())),
          scalar(
              "like(str, pattern)",
              "boolean",
              "Is `str LIKE pattern`.",
              call -> Regexes.like(call.string(0), call.string(1), call.at())),
          scalar(
              "ilike(str, pattern)",
              "boolean",
              "Is `str ILIKE pattern`.",
              call ->
                  Regexes.like(
                      op(Op.LOWER, STRING, call.string(0)),
                      op(Op.LOWER, STRING, call.string(1)),
                      call.at())),
          scalar(
              "nullifzero(expr)",
              "as the argument",
              "Gives NULL for zero.",
              call -> call.invoke("nullif", call.numeric(0), number(0, INTEGER))),
          scalar(
              "zeroifnull(expr)",
              "the common type with integer",
              "Gives zero for NULL.",
              call -> call.invoke("coalesce", call.value(0), number(0, INTEGER))),
          scalar(
              "nanvl(expr, default)",
              "double",
              "Gives the default where the value is NaN.",
              call ->
                  let(
                      call.asDouble(0),
                      value -> ifElse(op(Op.IS_NAN, BOOLEAN, value), call.asDouble(1), value))),
          scalar(
              "raise_error(message)",
              "null",
              "Fails the run with a message, for a row that reaches it.",
              call -> raise(call, call.string(0))),
          scalar(
              "assert_true(condition, message?)",
              "null",
              "Fails the run unless the condition is true.",
              call ->
                  ifElse(
                      call.condition(0),
                      nullOf(SimpleType.NULL),
                      raise(call, call.string(1, "the condition is not true")))),
          attempt("try_add", Expr.Binary.Operator.ADD, "Adds, and gives NULL on overflow."),
          attempt(
              "try_subtract",
              Expr.Binary.Operator.SUBTRACT,
              "Subtracts, and gives NULL on overflow."),
          attempt(
              "try_multiply",
              Expr.Binary.Operator.MULTIPLY,
              "Multiplies, and gives NULL on overflow."),
          attempt(
              "try_mod",
              Expr.Binary.Operator.MODULO,
              "Gives the remainder, or NULL where the divisor is zero."));

  private GuardFunctions() {}

  private static Scalar raise(Invocation call, Scalar message) {
    return new Failure(
            call.at(),
            ErrorCode.DATA,
            "raises the error",
            "",
            "the pipeline asks for this failure; correct the data, or the condition")
        .raise(coalesce(message, text("NULL")), SimpleType.NULL);
  }

  private static Definition attempt(String name, Expr.Binary.Operator operator, String doc) {
    return scalar(
        name + "(expr1, expr2)",
        "as the operator",
        doc,
        call ->
            let(
                call.value(0),
                call.value(1),
                (a, b) -> orNull(Operators.binary(operator, a, b, call.at()))));
  }

  /**
   * Declares {@code try_name}, which gives NULL where the function itself would fail, but not where
   * an argument does.
   */
  static Definition tried(String name, String parameters, String result) {
    return scalar(
        "try_" + name + "(" + parameters + ")",
        result,
        "Is `" + name + "`, with NULL in place of a failure.",
        call -> {
          List<Scalar> given = call.from(0, i -> call.has(i) ? call.value(i) : number(0, INTEGER));
          return letAll(given, values -> orNull(call.invoke(name, values.toArray(Scalar[]::new))));
        });
  }

  /** The expression with NULL for each of its failures. */
  static Scalar orNull(Scalar value) {
    return value instanceof Scalar.Fail
        ? nullOf(value.type())
        : Rewriter.withChildren(value, GuardFunctions::orNull);
  }
}
