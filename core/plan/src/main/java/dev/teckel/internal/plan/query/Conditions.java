package dev.teckel.internal.plan.query;

import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.expr.Expr;
import java.util.ArrayList;
import java.util.List;

/** Takes conditions apart, so that each part can be applied as early as it may. */
final class Conditions {
  private Conditions() {}

  /**
   * The parts of a condition, after the equalities that every branch of an {@code OR} holds: those
   * may be what joins two tables.
   */
  static List<Scalar> bind(Evaluation query, Expr condition) {
    List<Scalar> parts = new ArrayList<>();
    List<Expr> branches = Exprs.operands(condition, Expr.Logical.Operator.OR);
    for (Expr part : branches.size() > 1 ? Exprs.conjuncts(branches.get(0)) : List.<Expr>of()) {
      if (part instanceof Expr.Binary equality
          && equality.operator() == Expr.Binary.Operator.EQUAL
          && branches.stream()
              .allMatch(
                  branch ->
                      Exprs.conjuncts(branch).stream()
                          .anyMatch(
                              other -> query.fingerprint(other) == query.fingerprint(part)))) {
        query.compute().conjuncts(part).stream().filter(ScalarFacts::isPure).forEach(parts::add);
      }
    }
    query.compute().conjuncts(condition).forEach(part -> parts.addAll(ScalarFacts.conjuncts(part)));
    return parts;
  }
}
