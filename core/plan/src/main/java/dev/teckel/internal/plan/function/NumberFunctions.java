package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isTrue;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullAs;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.internal.plan.value.Rounding;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.util.List;

/** Functions of numbers. A string is read as a double. */
final class NumberFunctions {
  static final List<Definition> ALL =
      List.of(
          scalar(
              "abs(expr)",
              "as the argument",
              "Drops the sign of a number, or of an interval that is not mixed.",
              call -> Arithmetic.sign(Op.ABS, call.value(0), call.at())),
          scalar(
              "round(expr, scale?)",
              "as `expr`; a decimal takes the scale",
              "Rounds half away from zero, a double as it is written. A negative scale rounds before the point.",
              NumberFunctions::round),
          scalar(
              "floor(expr, scale?)",
              "as `expr`; a decimal takes a scale that is given",
              "Rounds down, by default to a whole number.",
              call -> directed(Op.FLOOR, call)),
          scalar(
              "ceil|ceiling(expr, scale?)",
              "as `expr`; a decimal takes a scale that is given",
              "Rounds up, by default to a whole number.",
              call -> directed(Op.CEIL, call)),
          scalar(
              "power|pow(base, exp)",
              "double",
              "Raises to a power.",
              call -> power(call.asDouble(0), call.asDouble(1))),
          scalar(
              "sqrt(expr)",
              "double",
              "Gives the square root, or NaN below zero.",
              call -> op(Op.SQRT, DOUBLE, call.asDouble(0))),
          scalar(
              "exp(expr)",
              "double",
              "Raises e to a power.",
              call -> op(Op.EXP, DOUBLE, call.asDouble(0))),
          scalar(
              "ln(expr)",
              "double",
              "Gives the natural logarithm, or NULL at zero and below.",
              call -> logarithm(Op.LN, call)),
          scalar(
              "log10(expr)",
              "double",
              "Gives the logarithm to base 10, or NULL at zero and below.",
              call -> logarithm(Op.LOG10, call)),
          scalar(
              "log2(expr)",
              "double",
              "Gives the logarithm to base 2, or NULL at zero and below.",
              call -> logarithm(Op.LOG2, call)),
          scalar(
              "mod(expr, divisor)",
              "the common type",
              "Gives the remainder, with the sign of `expr`, as `%` does.",
              call -> Arithmetic.modulo(call.value(0), call.value(1), false, call.at())),
          scalar(
              "pmod(expr, divisor)",
              "the common type",
              "Gives the remainder, never negative for a positive divisor.",
              call -> Arithmetic.modulo(call.value(0), call.value(1), true, call.at())),
          scalar(
              "try_divide(dividend, divisor)",
              "double",
              "Divides, and gives NULL where the divisor is zero.",
              call ->
                  let(
                      call.asDouble(1),
                      divisor ->
                          when(not(equal(divisor, real(0))), divide(call.asDouble(0), divisor)))),
          scalar(
              "sign|signum(expr)",
              "double",
              "Gives -1, 0 or 1.",
              call ->
                  let(
                      call.asDouble(0),
                      value ->
                          ifElse(
                              less(value, real(0)),
                              real(-1),
                              ifElse(
                                  and(less(real(0), value), not(op(Op.IS_NAN, BOOLEAN, value))),
                                  real(1),
                                  value)))),
          scalar(
              "isnan(expr)",
              "boolean",
              "Tells whether the value is NaN; false for NULL.",
              call -> isTrue(op(Op.IS_NAN, BOOLEAN, call.asDouble(0)))));

  private NumberFunctions() {}

  /** C's pow gives 1 for 1 and -1 to a power that is not finite, and Spark NaN. */
  private static Scalar power(Scalar base, Scalar exponent) {
    if (exponent instanceof Scalar.Constant constant
        && constant.value() instanceof Double value
        && Double.isFinite(value)) {
      return op(Op.POWER, DOUBLE, base, exponent);
    }
    return let(
        base,
        exponent,
        (b, e) ->
            ifElse(
                and(equal(abs(b), real(1)), not(less(abs(e), real(Double.POSITIVE_INFINITY)))),
                real(Double.NaN),
                op(Op.POWER, DOUBLE, b, e)));
  }

  private static Scalar round(Invocation call) {
    if (call.has(1) && call.value(1).type() == SimpleType.NULL) {
      return nullAs(call.value(1), call.numeric(0).type());
    }
    return Rounding.round(
        call.numeric(0), (int) call.constantCount(1, 0, -Integer.MAX_VALUE + 1), call.at());
  }

  private static Scalar directed(Op op, Invocation call) {
    if (!call.has(1)) {
      return Rounding.toWhole(op, call.numeric(0), call.at());
    }
    long scale = call.constantCount(1, 0, -DecimalType.MAX_PRECISION);
    return Rounding.toScale(
        op, call.numeric(0), (int) Math.min(scale, DecimalType.MAX_PRECISION), call.at());
  }

  private static Scalar logarithm(Op op, Invocation call) {
    return let(call.asDouble(0), value -> when(less(real(0), value), op(op, DOUBLE, value)));
  }
}
