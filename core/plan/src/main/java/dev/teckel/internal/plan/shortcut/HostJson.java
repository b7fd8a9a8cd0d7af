package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.text;

import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * For an engine that hands JSON to Java: follows a path of keys in one call, not in one for each
 * step.
 */
public final class HostJson {
  public static final PlanRule RULE = PlanRule.ofCalls("host-json", HostJson::rewrite);

  private static final Pattern KEYS = Pattern.compile("\\$\\.([^.\\[]+(?:\\.[^.\\[]+)*)");

  private HostJson() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (!Idiom.JSON_TEXT_AT.is(call)) {
      return call;
    }
    Matcher path = KEYS.matcher(ScalarFacts.textConstant(Idiom.operand(call, 1)).orElseThrow());
    return path.matches()
        ? HostFunction.JSON_TEXT_AT.of(Idiom.operand(call, 0), text(path.group(1)))
        : call;
  }
}
