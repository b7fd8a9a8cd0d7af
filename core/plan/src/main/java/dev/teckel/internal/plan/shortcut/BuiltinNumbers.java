package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.host.NumberPicture;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;

/** Reads, writes and rounds numbers of the usual kind in the engine, and not in Java. */
final class BuiltinNumbers {
  static final PlanRule RULE = PlanRule.ofCalls("builtin-numbers", BuiltinNumbers::rewrite);

  /** So many digits survive a double, with one to spare. */
  private static final int DIGITS = 14;

  private BuiltinNumbers() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (Idiom.READ_NUMBER.is(call)) {
      return read(call, Idiom.operand(call, 0));
    }
    if (Idiom.BITS_SET.is(call)) {
      return Builtin.BIT_COUNT.of(call.type(), resize(Idiom.operand(call, 0), LONG));
    }
    if (!Idiom.WRITE_GROUPED.is(call) && !Idiom.ROUND_HALF_EVEN.is(call)) {
      return call;
    }
    Scalar number = Idiom.operand(call, 0);
    int scale = (int) ScalarFacts.wholeConstant(Idiom.operand(call, 1)).orElseThrow();
    if (scale < 0 || scale >= DIGITS) {
      return call;
    }
    if (Idiom.WRITE_GROUPED.is(call)) {
      return number.type() instanceof DecimalType decimal && decimal.scale() > scale
          ? call
          : grouped(call, op(Op.WIDEN, DOUBLE, number), scale);
    }
    if (number.type() instanceof DecimalType decimal
        && decimal.precision() < DecimalType.MAX_PRECISION - 1
        && decimal.scale() > scale) {
      return halfEven(number, decimal, (DecimalType) call.type());
    }
    return number.type() == DOUBLE
        ? ifElse(isLarge(number, scale), Idiom.plain(call), halfEven(number, scale))
        : call;
  }

  private static Scalar read(Scalar.Call call, Scalar string) {
    NumberPicture picture =
        NumberPicture.parse(ScalarFacts.textConstant(Idiom.operand(call, 1)).orElseThrow())
            .orElseThrow();
    Scalar digits = picture.groups().size() > 1 ? replace(string, ",", "") : string;
    return ifElse(
        not(matches(string, picture.usualShape())),
        Idiom.plain(call),
        op(Op.PARSE, call.type(), picture.dollar() ? replace(digits, "$", "") : digits));
  }

  /** Java rounds a double below one half of the last place as it is written, and not as it is. */
  private static Scalar grouped(Scalar.Call call, Scalar number, int scale) {
    return ifElse(
        or(
            isLarge(number, scale),
            and(less(abs(number), power(-scale)), not(equal(number, real(0))))),
        Idiom.plain(call),
        Builtin.GROUPED.of(STRING, number, whole(scale)));
  }

  /** True for NaN too, which is above every number. */
  private static Scalar isLarge(Scalar number, int scale) {
    return not(less(abs(number), power(DIGITS - scale)));
  }

  private static Scalar power(int exponent) {
    return real(BigDecimal.ONE.scaleByPowerOfTen(exponent).doubleValue());
  }

  /** A double is written as a half just if it is the nearest to that, which one division gives. */
  private static Scalar halfEven(Scalar number, int scale) {
    Scalar steps =
        let(
            op(Op.FLOOR, DOUBLE, times(abs(number), power(scale))),
            below -> {
              Scalar half = divide(plus(below, real(0.5)), power(scale));
              Scalar even = times(op(Op.CEIL, DOUBLE, times(below, real(0.5))), real(2));
              return ifElse(
                  less(abs(number), half),
                  below,
                  ifElse(equal(abs(number), half), even, plus(below, real(1))));
            });
    // Adding zero takes the sign from a negative zero.
    return plus(
        divide(times(steps, ifElse(less(number, real(0)), real(-1), real(1))), power(scale)),
        real(0));
  }

  /** The even neighbour of a half is twice the rounded half of it. */
  private static Scalar halfEven(Scalar number, DecimalType from, DecimalType to) {
    Scalar rounded = op(Op.ROUND, to, number, whole(to.scale()));
    DecimalType roomy = new DecimalType(from.precision() + 1, from.scale());
    Scalar half =
        new Scalar.Constant(BigDecimal.valueOf(5, to.scale() + 1).setScale(from.scale()), roomy);
    Scalar halved =
        op(
            Op.MULTIPLY,
            new DecimalType(from.precision() + 2, from.scale() + 1),
            number,
            new Scalar.Constant(new BigDecimal("0.5"), new DecimalType(1, 1)));
    Scalar lower = op(Op.ROUND, to, halved, whole(to.scale()));
    return ifElse(
        equal(abs(op(Op.SUBTRACT, roomy, number, rounded)), half),
        op(Op.ADD, to, lower, lower),
        rounded);
  }
}
