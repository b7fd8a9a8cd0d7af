package dev.teckel.internal.plan.emulate;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Rids the condition of a join of its {@link Scalar.Let}s. What one side alone gives for every pair
 * is computed on that side, and the rest is written out at each use.
 */
public final class JoinOperands {
  public static final PlanRule RULE = new PlanRule("join-operands", JoinOperands::apply);

  private final Plan.Join join;
  private final List<Map<Symbol, Scalar>> computed =
      List.of(new LinkedHashMap<>(), new LinkedHashMap<>());
  private final Map<Symbol, Scalar> values = new HashMap<>();

  private JoinOperands(Plan.Join join) {
    this.join = join;
  }

  private static Query apply(Query query) {
    return Rewriter.operators(
        query,
        plan ->
            plan instanceof Plan.Join join && binds(join.condition())
                ? new JoinOperands(join).lift()
                : plan);
  }

  private static boolean binds(Scalar value) {
    return value instanceof Scalar.Let
        || value instanceof Scalar.Lambda
        || value.children().stream().anyMatch(JoinOperands::binds);
  }

  private Plan lift() {
    Scalar condition = lift(join.condition(), true);
    return new Plan.Project(
        new Plan.Join(join.type(), side(0), side(1), condition), join.outputs(), Map.of());
  }

  private Plan side(int side) {
    Plan input = join.inputs().get(side);
    return new Plan.Project(input, input.outputs(), computed.get(side));
  }

  private Scalar lift(Scalar value, boolean always) {
    if (value instanceof Symbol symbol) {
      return values.getOrDefault(symbol, symbol);
    }
    if (always && binds(value) && !(value instanceof Scalar.Lambda)) {
      for (int side = 0; side < computed.size(); side++) {
        if (join.inputs().get(side).outputs().containsAll(ScalarFacts.columns(value))) {
          Symbol column = new Symbol(value.type());
          computed.get(side).put(column, value);
          return column;
        }
      }
    }
    if (value instanceof Scalar.Let let) {
      values.put(let.variable(), lift(let.value(), always));
      return lift(let.body(), always);
    }
    boolean strict = value instanceof Scalar.Call call && call.op() != Op.COALESCE;
    return Rewriter.withChildren(value, child -> lift(child, always && strict));
  }
}
