package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.bits;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.type.DataType;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.Set;

/**
 * For an engine whose whole numbers wrap around: tests each result, so that an overflow gives NULL.
 * The operations that remain may wrap, so this comes after every rewrite that makes new ones.
 */
public final class CheckedArithmetic {
  public static final PlanRule RULE = new PlanRule("checked-arithmetic", CheckedArithmetic::apply);

  /** A product of doubles below this is the rounding of one that a long holds. */
  private static final double SAFE_PRODUCT = 9e18;

  private static final Set<Op> WRAPPING =
      EnumSet.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.NEGATE, Op.ABS, Op.QUOTIENT, Op.REMAINDER);

  private CheckedArithmetic() {}

  private static Query apply(Query query) {
    return Rewriter.expressions(query, CheckedArithmetic::apply);
  }

  public static Scalar apply(Scalar scalar) {
    return Rewriter.calls(
        scalar,
        call ->
            call.type().isWhole() && WRAPPING.contains(call.op()) && !Magnitudes.fits(call)
                ? checked(call)
                : call);
  }

  private static Scalar checked(Scalar.Call call) {
    DataType type = call.type();
    if (bits(type) < Long.SIZE) {
      return resize(
          op(call.op(), LONG, call.arguments().stream().map(value -> resize(value, LONG)).toList()),
          type);
    }
    return letAll(call.arguments(), values -> ofLongs(new Scalar.Call(call.op(), values, type)));
  }

  private static Scalar ofLongs(Scalar.Call call) {
    Scalar a = call.arguments().get(0);
    Scalar b = call.arguments().get(call.arguments().size() - 1);
    OptionalLong constant = ScalarFacts.wholeConstant(b);
    Scalar negated = when(less(whole(Long.MIN_VALUE), a), op(Op.NEGATE, LONG, a));
    return switch (call.op()) {
      case ADD ->
          constant.isPresent()
              ? when(
                  constant.getAsLong() < 0
                      ? atMost(whole(Long.MIN_VALUE - constant.getAsLong()), a)
                      : atMost(a, whole(Long.MAX_VALUE - constant.getAsLong())),
                  call)
              : when(equal(less(call, a), less(b, whole(0))), call);
      case SUBTRACT -> when(equal(less(a, call), less(b, whole(0))), call);
      case MULTIPLY ->
          constant.orElse(0) > 0
              ? when(
                  within(
                      a,
                      Long.MIN_VALUE / constant.getAsLong(),
                      Long.MAX_VALUE / constant.getAsLong()),
                  call)
              : product(call, a, b);
      case QUOTIENT -> ifElse(equal(b, whole(-1)), negated, when(not(equal(b, whole(0))), call));
      case REMAINDER ->
          ifElse(
              equal(b, whole(-1)),
              op(Op.SUBTRACT, LONG, a, a),
              when(not(equal(b, whole(0))), call));
      default -> when(less(whole(Long.MIN_VALUE), a), call);
    };
  }

  /** Near the limit, a product that has wrapped has the wrong sign. */
  private static Scalar product(Scalar wrapped, Scalar a, Scalar b) {
    Scalar rough = op(Op.MULTIPLY, DOUBLE, op(Op.WIDEN, DOUBLE, a), op(Op.WIDEN, DOUBLE, b));
    return ifElse(
        less(abs(rough), real(SAFE_PRODUCT)),
        wrapped,
        when(
            and(
                less(abs(rough), real(1.5 * SAFE_PRODUCT)),
                equal(less(rough, real(0)), less(wrapped, whole(0)))),
            wrapped));
  }
}
