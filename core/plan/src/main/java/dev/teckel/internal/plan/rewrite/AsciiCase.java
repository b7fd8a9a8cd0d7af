package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.EnumSet;
import java.util.Set;

/**
 * A change of case looks at its text before it chooses a way, so a computed text must be named,
 * which costs more than the change. A part of an ASCII column needs no look, and a second argument
 * tells the dialect so.
 */
public final class AsciiCase {
  public static final PlanRule RULE = PlanRule.ofCalls("ascii-case", AsciiCase::rewrite);

  private static final Set<Op> PARTS =
      EnumSet.of(Op.TRIM, Op.TRIM_START, Op.TRIM_END, Op.SUBSTRING);

  private AsciiCase() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (call.op() != Op.LOWER && call.op() != Op.UPPER) {
      return call;
    }
    Scalar text = call.arguments().get(0);
    Scalar source = text;
    while (source instanceof Scalar.Call part
        && PARTS.contains(part.op())
        && part.arguments().stream().skip(1).allMatch(Scalar.Constant.class::isInstance)) {
      source = part.arguments().get(0);
    }
    if (text instanceof Symbol || !(source instanceof Symbol)) {
      return call;
    }
    Scalar bytes = op(Op.LENGTH, LONG, op(Op.UTF8_ENCODE, BINARY, source));
    return ifElse(
        equal(bytes, op(Op.LENGTH, LONG, source)), op(call.op(), call.type(), text, TRUE), call);
  }
}
