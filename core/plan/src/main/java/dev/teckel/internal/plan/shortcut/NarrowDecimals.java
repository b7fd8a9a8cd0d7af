package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.whole;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Rounds a wide decimal in 64 bits where its value fits them. The type of a product has the digits
 * of both factors, which few values use, and dividing 128 bits takes ten times as long.
 */
final class NarrowDecimals {
  static final PlanRule RULE = Shortcuts.ofCalls("narrow-decimals", NarrowDecimals::rewrite);

  /** The digits that 64 bits hold, less one for rounding up. */
  private static final int DIGITS = 17;

  private static final int LARGEST_SCALE = 10;

  private NarrowDecimals() {}

  private static Scalar rewrite(Scalar.Call call) {
    if ((call.op() != Op.ROUND && call.op() != Op.NARROW)
        || !(call.arguments().get(0).type() instanceof DecimalType from)
        || !(call.type() instanceof DecimalType to)
        || from.precision() <= DIGITS
        || from.scale() > LARGEST_SCALE
        || to.scale() >= from.scale()
        || (call.op() == Op.ROUND && !call.arguments().get(1).equals(whole(to.scale())))) {
      return call;
    }
    BigDecimal limit = BigDecimal.TEN.pow(DIGITS - from.scale());
    return let(
        call.arguments().get(0),
        value -> {
          Scalar narrow = op(Op.NARROW, new DecimalType(DIGITS, from.scale()), value);
          List<Scalar> arguments = new ArrayList<>(call.arguments());
          arguments.set(0, value);
          return ifElse(
              less(abs(value), new Scalar.Constant(limit, from)),
              op(Op.NARROW, to, op(Op.NARROW, new DecimalType(DIGITS + 1, to.scale()), narrow)),
              op(call.op(), to, arguments));
        });
  }
}
