package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.OptionalInt;

/** Joins strings without an array, and trims only those that have something at an end. */
final class PlainText {
  static final PlanRule RULE = PlanRule.ofCalls("plain-text", PlainText::rewrite);

  private static final int ASCII_END = 127;

  private PlainText() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (Idiom.JOINED.is(call) && Idiom.operands(call).size() > 1) {
      return Builtin.CONCAT_WS.of(STRING, Idiom.operands(call).toArray(Scalar[]::new));
    }
    if (call.op() != Op.TRIM && call.op() != Op.TRIM_START && call.op() != Op.TRIM_END) {
      return call;
    }
    Scalar characters = call.arguments().get(1);
    OptionalInt highest = ScalarFacts.textConstant(characters).orElse("").codePoints().max();
    if (highest.orElse(ASCII_END) >= ASCII_END) {
      return call;
    }
    Scalar bound = number(highest.getAsInt(), INTEGER);
    // Trimming by a set of characters takes four times as long as looking at the ends.
    return let(
        call.arguments().get(0),
        string ->
            ifElse(
                or(
                    call.op() == Op.TRIM_END
                        ? FALSE
                        : less(string, text(Character.toString(highest.getAsInt() + 1))),
                    call.op() == Op.TRIM_START
                        ? FALSE
                        : atMost(Builtin.LAST_CODE_POINT.of(INTEGER, string), bound)),
                op(call.op(), STRING, string, characters),
                string));
  }
}
