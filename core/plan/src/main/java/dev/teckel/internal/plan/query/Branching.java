package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.isTrue;
import static dev.teckel.internal.plan.scalar.Scalars.not;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.model.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Tells the rows for which a part of an expression is evaluated, so that a subquery there can fail
 * for no others.
 */
final class Branching {
  private static final Set<String> FIRST_PRESENT = Set.of("coalesce", "ifnull");

  private Branching() {}

  /**
   * Where a node's part at a position counts, given where the node does. The parts before it must
   * be known.
   */
  static Scalar reaches(Evaluation query, Expr node, int position, Scalar nodeReached) {
    List<Expr> before = query.parts(node).subList(0, position);
    List<Scalar> steps = new ArrayList<>(List.of(nodeReached));
    Function<Expr, Scalar> truth = part -> Coercion.truth(query.bind(part), query.at(part));
    // An alias of a generator has no value yet.
    if (!query.outermost(before, part -> SelectList.isGenerator(query, part)).isEmpty()) {
      return nodeReached;
    }
    if (node instanceof Expr.Logical run) {
      before.forEach(
          part ->
              steps.add(
                  not(
                      isTrue(
                          run.operator() == Expr.Logical.Operator.OR
                              ? truth.apply(part)
                              : not(truth.apply(part))))));
    } else if (node instanceof Expr.Case choice) {
      for (int i = choice.operand().isPresent() ? 1 : 0; i < position; i += 2) {
        Expr test = before.get(i);
        Scalar holds =
            isTrue(
                choice.operand().isEmpty()
                    ? truth.apply(test)
                    : Comparisons.compare(
                        Op.EQUAL, query.bind(before.get(0)), query.bind(test), query.at(test)));
        steps.add(i == position - 1 ? holds : not(holds));
      }
    } else if (node instanceof Expr.Call call
        && call.arguments().stream().allMatch(argument -> argument.name().isEmpty())) {
      String function = query.function(call);
      if (FIRST_PRESENT.contains(function)) {
        before.forEach(part -> steps.add(isNull(query.bind(part))));
      } else if ((function.equals("if") || function.equals("nvl2")) && position > 0) {
        Scalar holds =
            function.equals("if")
                ? isTrue(truth.apply(before.get(0)))
                : not(isNull(query.bind(before.get(0))));
        steps.add(position == 1 ? holds : not(holds));
      }
    }
    Scalar reached = Operators.logical(Op.AND, steps);
    return ScalarFacts.varies(reached) ? nodeReached : reached;
  }
}
