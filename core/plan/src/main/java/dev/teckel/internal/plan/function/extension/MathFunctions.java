package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.greatest;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Rounding;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Trigonometry, logarithms, random numbers and further rounding. Angles are in radians. */
public final class MathFunctions {
  private static final Scalar NAN = real(Double.NaN);
  private static final Scalar INFINITY = real(Double.POSITIVE_INFINITY);
  private static final int LARGEST_FACTORIAL = 20;

  public static final List<Definition> ALL =
      List.of(
          unary("sin", "Gives the sine of an angle in radians.", x -> periodic(Op.SIN, x)),
          unary("cos", "Gives the cosine.", x -> periodic(Op.COS, x)),
          unary("tan", "Gives the tangent.", x -> periodic(Op.TAN, x)),
          unary("cot", "Gives the cotangent.", x -> reciprocal(periodic(Op.TAN, x))),
          unary("sec", "Gives the secant.", x -> reciprocal(periodic(Op.COS, x))),
          unary("csc", "Gives the cosecant.", x -> reciprocal(periodic(Op.SIN, x))),
          unary(
              "asin",
              "Gives the inverse sine, or NaN outside -1 to 1.",
              x -> undefinedWhere(less(real(1), abs(x)), Op.ASIN, x)),
          unary(
              "acos",
              "Gives the inverse cosine, or NaN outside -1 to 1.",
              x -> undefinedWhere(less(real(1), abs(x)), Op.ACOS, x)),
          unary("atan", "Gives the inverse tangent.", x -> op(Op.ATAN, DOUBLE, x)),
          scalar(
              "atan2(y, x)",
              "double",
              "Gives the angle of a point.",
              call ->
                  op(
                      Op.ATAN2,
                      DOUBLE,
                      call.from(
                          0,
                          i -> let(call.asDouble(i), v -> ifElse(equal(v, real(0)), real(0), v))))),
          unary("sinh", "Gives the hyperbolic sine.", x -> op(Op.SINH, DOUBLE, x)),
          unary("cosh", "Gives the hyperbolic cosine.", x -> op(Op.COSH, DOUBLE, x)),
          unary("tanh", "Gives the hyperbolic tangent.", x -> op(Op.TANH, DOUBLE, x)),
          unary("asinh", "Gives the inverse hyperbolic sine.", x -> op(Op.ASINH, DOUBLE, x)),
          unary(
              "acosh",
              "Gives the inverse hyperbolic cosine, or NaN below 1.",
              x -> undefinedWhere(less(x, real(1)), Op.ACOSH, x)),
          unary(
              "atanh",
              "Gives the inverse hyperbolic tangent, or NaN outside -1 to 1.",
              x -> undefinedWhere(less(real(1), abs(x)), Op.ATANH, x)),
          unary("degrees", "Turns radians into degrees.", x -> times(x, real(Math.toDegrees(1)))),
          unary("radians", "Turns degrees into radians.", x -> times(x, real(Math.toRadians(1)))),
          scalar("pi()", "double", "Gives pi.", call -> real(Math.PI)),
          scalar("e()", "double", "Gives Euler's number.", call -> real(Math.E)),
          unary("cbrt", "Gives the cube root.", x -> op(Op.CBRT, DOUBLE, x)),
          scalar(
              "hypot(expr1, expr2)",
              "double",
              "Gives the root of the sum of two squares.",
              call -> let(abs(call.asDouble(0)), abs(call.asDouble(1)), MathFunctions::hypotenuse)),
          scalar(
              "log(base, expr?)",
              "double",
              "Gives the logarithm to a base, or the natural one of a single argument; NULL at zero and below.",
              call ->
                  call.has(1)
                      ? let(
                          call.invoke("ln", call.asDouble(1)),
                          call.invoke("ln", call.asDouble(0)),
                          (value, base) ->
                              ifElse(
                                  equal(base, real(0)),
                                  times(value, INFINITY),
                                  divide(value, base)))
                      : call.delegate("ln")),
          unary("log1p", "Gives `ln(1 + expr)`, precise near zero.", MathFunctions::log1p),
          unary("expm1", "Gives `exp(expr) - 1`, precise near zero.", MathFunctions::expm1),
          unary("rint", "Rounds half to even, to a whole number.", MathFunctions::rint),
          scalar(
              "bround(expr, scale?)",
              "as `round`",
              "Rounds half to even, a double as it is written.",
              MathFunctions::halfEven),
          scalar(
              "factorial(expr)",
              "long",
              "Gives the factorial of 0 to 20, otherwise NULL.",
              MathFunctions::factorial),
          scalar(
              "negative|negate(expr)",
              "as the argument",
              "Is `-expr`.",
              call -> Operators.unary(Expr.Unary.Operator.NEGATE, call.value(0), call.at())),
          scalar(
              "positive(expr)",
              "as the argument",
              "Gives a number or interval as it is.",
              call -> call.value(0).type().isInterval() ? call.value(0) : call.numeric(0)),
          scalar(
              "width_bucket(expr, min, max, buckets)",
              "long",
              "Numbers the equal bucket that holds a number, from 1; 0 before the first, and one more after the last.",
              call ->
                  letAll(
                      List.of(call.asDouble(0), call.asDouble(1), call.asDouble(2), call.count(3)),
                      given -> bucket(given.get(0), given.get(1), given.get(2), given.get(3)))),
          scalar(
              "rand|random()",
              "double",
              "Gives a random number from 0 up to 1 for each row. It takes no seed.",
              call -> random()),
          scalar(
              "randn()",
              "double",
              "Gives a standard normal random number for each row. It takes no seed.",
              call ->
                  times(
                      op(Op.SQRT, DOUBLE, times(ln(minus(real(1), random())), -2)),
                      op(Op.COS, DOUBLE, times(random(), real(2 * Math.PI))))));

  private MathFunctions() {}

  private static Definition unary(String name, String doc, UnaryOperator<Scalar> body) {
    return scalar(name + "(expr)", "double", doc, call -> let(call.asDouble(0), body));
  }

  private static Scalar undefinedWhere(Scalar outside, Op op, Scalar x) {
    return ifElse(outside, NAN, op(op, DOUBLE, x));
  }

  private static Scalar periodic(Op op, Scalar x) {
    return undefinedWhere(not(isFinite(x)), op, x);
  }

  private static Scalar isFinite(Scalar x) {
    return less(abs(x), INFINITY);
  }

  private static Scalar reciprocal(Scalar x) {
    return op(Op.POWER, DOUBLE, x, real(-1));
  }

  private static Scalar ln(Scalar x) {
    return op(Op.LN, DOUBLE, x);
  }

  private static Scalar random() {
    return op(Op.DRAW, DOUBLE, op(Op.UUID, STRING));
  }

  /** Scales by a power of two, which is exact, where a square would leave the range of a double. */
  private static Scalar hypotenuse(Scalar a, Scalar b) {
    Scalar unit =
        let(
            greatest(a, b),
            side ->
                ifElse(
                    less(real(0x1p500), side),
                    real(0x1p600),
                    ifElse(less(side, real(0x1p-500)), real(0x1p-600), real(1))));
    Scalar finite =
        let(
            unit,
            u ->
                let(
                    divide(a, u),
                    divide(b, u),
                    (x, y) -> times(op(Op.SQRT, DOUBLE, plus(times(x, x), times(y, y))), u)));
    return when(
        allPresent(List.of(a, b)),
        ifElse(or(equal(a, INFINITY), equal(b, INFINITY)), INFINITY, finite));
  }

  /** Kahan's way: the quotient cancels what rounding the sum has lost. */
  private static Scalar log1p(Scalar x) {
    return let(
        plus(x, 1),
        u ->
            ifElse(
                or(equal(u, real(1)), equal(u, INFINITY)),
                x,
                when(less(real(0), u), times(ln(u), divide(x, plus(u, -1))))));
  }

  /** As {@link #log1p}. */
  private static Scalar expm1(Scalar x) {
    return let(
        op(Op.EXP, DOUBLE, x),
        u ->
            ifElse(
                equal(u, real(1)),
                x,
                ifElse(less(abs(x), real(1)), times(plus(u, -1), divide(x, ln(u))), plus(u, -1))));
  }

  private static Scalar rint(Scalar x) {
    return let(
        op(Op.FLOOR, DOUBLE, x),
        below ->
            ifElse(
                less(minus(x, below), real(0.5)),
                below,
                ifElse(
                    equal(minus(x, below), real(0.5)),
                    times(op(Op.CEIL, DOUBLE, divide(below, real(2))), 2),
                    plus(below, 1))));
  }

  private static Scalar halfEven(Invocation call) {
    int scale = (int) call.constantCount(1, 0, -DecimalType.MAX_PRECISION);
    if (scale > DecimalType.MAX_PRECISION) {
      throw call.needs(1, "a scale of at most " + DecimalType.MAX_PRECISION);
    }
    if (call.numeric(0).type().isWhole() && scale >= 0) {
      return call.numeric(0);
    }
    return let(
        call.numeric(0),
        number -> {
          DataType type = Rounding.round(number, scale, call.at()).type();
          Scalar rounded =
              Casts.cast(
                  LibraryFunction.BROUND.of(
                      Texts.of(type.isFloating() ? Casts.cast(number, DOUBLE, call.at()) : number),
                      text(Integer.toString(scale)),
                      text(
                          number.type().isFloating()
                              ? "double"
                              : Widening.asDecimal(number.type()).toString())),
                  type,
                  call.at());
          return Idiom.ROUND_HALF_EVEN.of(
              type.isFloating()
                  ? ifElse(isFinite(Casts.cast(number, DOUBLE, call.at())), rounded, number)
                  : rounded,
              number,
              whole(scale));
        });
  }

  private static Scalar factorial(Invocation call) {
    List<Scalar> products = new ArrayList<>(List.of(whole(1)));
    for (int n = 1; n <= LARGEST_FACTORIAL; n++) {
      products.add(times(products.get(n - 1), n));
    }
    return element(
        array(LONG, products),
        let(call.count(0), n -> when(within(n, 0, LARGEST_FACTORIAL), plus(n, 1))));
  }

  private static Scalar bucket(Scalar value, Scalar from, Scalar to, Scalar count) {
    Scalar rises = less(from, to);
    Scalar inside =
        op(
            Op.FLOOR,
            DOUBLE,
            divide(times(op(Op.WIDEN, DOUBLE, count), minus(value, from)), minus(to, from)));
    return when(
        and(
            within(count, 1, Long.MAX_VALUE - 1),
            not(op(Op.IS_NAN, BOOLEAN, value)),
            isFinite(from),
            isFinite(to),
            not(equal(from, to))),
        ifElse(
            ifElse(rises, less(value, from), less(from, value)),
            whole(0),
            plus(
                ifElse(
                    ifElse(rises, less(value, to), less(to, value)),
                    op(Op.NARROW, LONG, inside),
                    count),
                1)));
  }
}
