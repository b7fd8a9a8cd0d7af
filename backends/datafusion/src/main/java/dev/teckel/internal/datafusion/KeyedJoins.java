package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.emulate.JoinKeys;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.Map;

/**
 * When a join without keys runs out of memory, DataFusion 55 reads one side anew, and loses the
 * rows that it had read ({@code DataFusionIT}). So each such join gets a key that all rows share,
 * which is slower, and fails if that side does not fit.
 */
final class KeyedJoins {
  static final PlanRule RULE =
      new PlanRule(
          "keyed-joins",
          query ->
              Rewriter.operators(
                  query, plan -> plan instanceof Plan.Join join ? keyed(join) : plan));

  private KeyedJoins() {}

  private static Plan keyed(Plan.Join join) {
    Plan.Join inner = new Plan.Join(JoinType.INNER, join.left(), join.right(), join.condition());
    // Nested values under which NULLs meet are compared by a CASE, which is no key.
    if (JoinKeys.of(inner).pairs().stream()
        .anyMatch(pair -> !pair.nullsEqual() || !TypeTrees.isNested(pair.left().type()))) {
      return join;
    }
    Symbol left = new Symbol(LONG);
    Symbol right = new Symbol(LONG);
    Plan keyed =
        new Plan.Join(
            JoinKeys.isInner(join) ? JoinType.INNER : join.type(),
            withKey(join.left(), left),
            withKey(join.right(), right),
            Scalars.and(Scalars.equal(left, right), join.condition()));
    return new Plan.Project(keyed, join.outputs(), Map.of());
  }

  private static Plan withKey(Plan side, Symbol key) {
    Scalar shared = Lambdas.opaque(Scalars.whole(0));
    return new Plan.Project(side, side.outputs(), Map.of(key, shared));
  }
}
