package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Computes the arguments and filters of measures in a projection below them, so that they are
 * columns or constants.
 */
public final class PlainOperands {
  public static final PlanRule RULE =
      PlanRule.ofOperators(
          "plain-operands",
          plan ->
              plan instanceof Plan.Aggregate || plan instanceof Plan.Window
                  ? new PlainOperands().lift(plan)
                  : plan);

  private final Map<Scalar, Symbol> names = new LinkedHashMap<>();

  private PlainOperands() {}

  private Plan lift(Plan plan) {
    Plan plain = Rewriter.withExpressions(masked(plan), this::name);
    if (names.isEmpty()) {
      return plan;
    }
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    names.forEach((value, name) -> computed.put(name, value));
    Plan lifted =
        Rewriter.withInputs(plain, input -> new Plan.Project(input, input.outputs(), computed));
    return new Plan.Project(lifted, plan.outputs(), Map.of());
  }

  /** An argument must not fail for a row that the measure's filter leaves out. */
  private static Plan masked(Plan plan) {
    if (!(plan instanceof Plan.Aggregate groups)) {
      return plan;
    }
    Map<Symbol, Measure> measures = new LinkedHashMap<>(groups.measures());
    measures.replaceAll(
        (column, measure) ->
            measure.withArguments(
                measure.arguments().stream()
                    .map(
                        value -> ScalarFacts.canFail(value) ? when(measure.filter(), value) : value)
                    .toList()));
    return new Plan.Aggregate(groups.input(), groups.keys(), groups.sets(), measures);
  }

  private Scalar name(Scalar operand) {
    return operand instanceof Symbol || operand instanceof Scalar.Constant
        ? operand
        : names.computeIfAbsent(operand, value -> new Symbol(value.type()));
  }
}
