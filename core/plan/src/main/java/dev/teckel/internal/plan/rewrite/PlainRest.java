package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.or;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import java.util.List;

/**
 * Writes the filter for the rest of a {@code split} without {@code CASE}, where the condition is a
 * {@linkplain SimpleConditions simple} one. Files and row groups can then be skipped by it.
 */
final class PlainRest {
  static final PlanRule RULE = PlanRule.ofOperators("plain-rest", PlainRest::plain);

  private PlainRest() {}

  private static Plan plain(Plan plan) {
    if (plan instanceof Plan.Filter filter
        && filter.condition() instanceof Scalar.Case choice
        && choice.branches().size() == 1
        && choice.branches().get(0).value().equals(FALSE)
        && choice.otherwise().equals(TRUE)) {
      return SimpleConditions.of(choice.branches().get(0).condition())
          .<Plan>map(simple -> new Plan.Filter(filter.input(), notTrue(simple)))
          .orElse(plan);
    }
    return plan;
  }

  private static Scalar notTrue(Scalar simple) {
    Scalar.Call call = (Scalar.Call) simple;
    List<Scalar> operands = call.arguments();
    return switch (call.op()) {
      case AND -> or(operands.stream().map(PlainRest::notTrue).toList());
      case OR -> and(operands.stream().map(PlainRest::notTrue).toList());
      case NOT -> operands.get(0);
      case IS_NULL -> not(call);
      default -> or(not(call), isNull(operands.get(0)));
    };
  }
}
