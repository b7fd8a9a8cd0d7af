package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Texts;
import java.util.ArrayList;
import java.util.List;

/**
 * Has a sample draw from longs alone, since engines hash other values each in their own way. So
 * those that compute {@link Op#DRAW} of longs alike take the same rows.
 */
public final class WholeDraws {
  public static final PlanRule RULE = PlanRule.ofCalls("whole-draws", WholeDraws::rewrite);

  private static final int DIGITS = 18;

  private WholeDraws() {}

  /** Whether a draw is a sample's, which starts with its seed. */
  public static boolean isSeeded(Scalar.Call draw) {
    return !draw.arguments().isEmpty() && draw.arguments().get(0).type() == LONG;
  }

  private static Scalar rewrite(Scalar.Call call) {
    if (call.op() != Op.DRAW || !isSeeded(call)) {
      return call;
    }
    List<Scalar> longs = new ArrayList<>();
    List<Scalar> texts = new ArrayList<>();
    for (Scalar value : call.arguments()) {
      if (value.type().isWhole()) {
        longs.add(resize(value, LONG));
      } else {
        texts.addAll(List.of(Texts.orNull(withOneZero(value)), text(",")));
      }
    }
    // Beside an ordinal, the other keys of an order tell no rows apart.
    if (!texts.isEmpty()
        && longs.stream().noneMatch(key -> key instanceof Symbol place && place.isOrdinal())) {
      longs.add(digest(op(Op.CONCAT, STRING, texts)));
    }
    return op(Op.DRAW, call.type(), longs);
  }

  private static Scalar withOneZero(Scalar value) {
    if (!value.type().isFloating()) {
      return value;
    }
    Scalar zero = number(0, value.type());
    return let(value, real -> ifElse(equal(real, zero), zero, real));
  }

  /** The start of the text's digest, read as decimal digits. */
  private static Scalar digest(Scalar text) {
    Scalar hex = op(Op.MD5, STRING, op(Op.UTF8_ENCODE, BINARY, text));
    Scalar start = substring(hex, whole(1), whole(DIGITS));
    return op(Op.PARSE, LONG, op(Op.TRANSLATE, STRING, start, text("abcdef"), text("123456")));
  }
}
