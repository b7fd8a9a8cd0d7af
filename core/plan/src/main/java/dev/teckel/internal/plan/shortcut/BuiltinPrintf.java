package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a format in the engine, and not in Java, where C's rules give the same text. */
final class BuiltinPrintf {
  static final PlanRule RULE = PlanRule.ofCalls("builtin-printf", BuiltinPrintf::rewrite);

  /** Either a specifier that both know, with its width, decimals and letter, or any other. */
  private static final Pattern SPECIFIER =
      Pattern.compile("%%|%(?:([-0]?[1-9][0-9]?)?(?:\\.([0-6]))?([sdf]))?");

  private static final int USUAL_DECIMALS = 6;

  /** Below this, a double is far nearer than {@link #MARGIN} to the way it is written. */
  private static final double LARGE = 1e11;

  private static final double MARGIN = 1e-3;

  private BuiltinPrintf() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (!Idiom.FILLED.is(call)) {
      return call;
    }
    List<Scalar> operands = Idiom.operands(call);
    List<Scalar> usual = new ArrayList<>();
    Matcher specifier = SPECIFIER.matcher(ScalarFacts.textConstant(operands.get(0)).orElseThrow());
    while (specifier.find()) {
      if (!specifier.group().equals("%%")) {
        Optional<Scalar> agrees =
            specifier.group(3) == null
                ? Optional.empty()
                : agrees(specifier, operands.get(usual.size() + 1));
        if (agrees.isEmpty()) {
          return call;
        }
        usual.add(agrees.get());
      }
    }
    List<Scalar> used = operands.subList(0, usual.size() + 1);
    used.forEach(value -> usual.add(isNotNull(value)));
    return ifElse(
        and(usual), Builtin.PRINTF.of(STRING, used.toArray(Scalar[]::new)), Idiom.plain(call));
  }

  /** For which values the two agree, if for any. */
  private static Optional<Scalar> agrees(Matcher specifier, Scalar value) {
    String decimals = specifier.group(2);
    return switch (specifier.group(3)) {
      case "d" -> Optional.of(TRUE);
      case "f" ->
          Optional.of(
              isNoHalf(value, decimals == null ? USUAL_DECIMALS : Integer.parseInt(decimals)));
      // Each has its own idea of a character's width.
      default ->
          value.type() != STRING || decimals != null
              ? Optional.empty()
              : Optional.of(
                  specifier.group(1) == null
                      ? TRUE
                      : equal(length(op(Op.UTF8_ENCODE, BINARY, value)), length(value)));
    };
  }

  /** Java rounds a double as it is written, and C as it is. They differ only about a half. */
  private static Scalar isNoHalf(Scalar number, int decimals) {
    Scalar steps = times(abs(number), real(Math.pow(10, decimals)));
    Scalar fraction = minus(steps, op(Op.FLOOR, DOUBLE, steps));
    return and(less(steps, real(LARGE)), less(real(MARGIN), abs(minus(fraction, real(0.5)))));
  }
}
