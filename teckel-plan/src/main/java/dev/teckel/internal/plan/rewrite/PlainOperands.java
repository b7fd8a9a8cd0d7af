package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Computes the arguments and filters of measures in a projection below them, so that they are
 * columns or constants.
 */
public final class PlainOperands {
  private final Map<Scalar, Symbol> names = new LinkedHashMap<>();

  private PlainOperands() {}

  public static Query apply(Query query) {
    return Rewriter.operators(
        query,
        plan ->
            plan instanceof Plan.Aggregate || plan instanceof Plan.Window
                ? new PlainOperands().lift(plan)
                : plan);
  }

  private Plan lift(Plan plan) {
    Plan plain = plan.accept(new Rebuilder(UnaryOperator.identity(), this::name));
    if (names.isEmpty()) {
      return plan;
    }
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    names.forEach((value, name) -> computed.put(name, value));
    Plan lifted =
        plain.accept(
            new Rebuilder(
                input -> new Plan.Project(input, input.outputs(), computed),
                UnaryOperator.identity()));
    return new Plan.Project(lifted, plan.outputs(), Map.of());
  }

  private Scalar name(Scalar operand) {
    return operand instanceof Symbol || operand instanceof Scalar.Constant
        ? operand
        : names.computeIfAbsent(operand, value -> new Symbol(value.type()));
  }
}
