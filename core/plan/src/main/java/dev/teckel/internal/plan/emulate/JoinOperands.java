package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.lambda;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BOOLEAN;

import dev.teckel.internal.plan.node.Plan;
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
 * is computed on that side, and the rest is written out at each use. What would grow too long by
 * that becomes a fold of one element, whose lambda keeps its names.
 */
public final class JoinOperands {
  public static final PlanRule RULE =
      PlanRule.ofOperators(
          "join-operands",
          plan ->
              plan instanceof Plan.Join join && binds(join.condition())
                  ? new JoinOperands(join).lift()
                  : plan);

  /** The most parts that an expression may have once it is written out. */
  private static final int LONGEST = 500;

  private final Plan.Join join;
  private final List<Map<Symbol, Scalar>> computed =
      List.of(new LinkedHashMap<>(), new LinkedHashMap<>());
  private final Map<Symbol, Scalar> values = new HashMap<>();

  private JoinOperands(Plan.Join join) {
    this.join = join;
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
    if (binds(value)
        && !(value instanceof Scalar.Lambda)
        && (always || ScalarFacts.isPure(value))) {
      for (int side = 0; side < computed.size(); side++) {
        if (join.inputs().get(side).outputs().containsAll(ScalarFacts.columns(value))) {
          Symbol column = new Symbol(value.type());
          computed.get(side).put(column, value);
          return column;
        }
      }
    }
    if (value instanceof Scalar.Let && size(value, new HashMap<>()) > LONGEST) {
      Scalar step =
          lambda(value.type(), BOOLEAN, (start, element) -> Rewriter.substituted(value, values));
      return op(Op.REDUCE, value.type(), array(BOOLEAN, List.of(TRUE)), step, nullOf(value.type()));
    }
    if (value instanceof Scalar.Let let) {
      values.put(let.variable(), lift(let.value(), always));
      return lift(let.body(), always);
    }
    boolean strict = value instanceof Scalar.Call call && call.op() != Op.COALESCE;
    return Rewriter.withChildren(value, child -> lift(child, always && strict));
  }

  /** Its parts once it is written out, which may be more than a long counts. */
  private static double size(Scalar value, Map<Symbol, Double> named) {
    if (value instanceof Scalar.Let let) {
      named.put(let.variable(), size(let.value(), named));
      return size(let.body(), named);
    }
    return value instanceof Symbol symbol
        ? named.getOrDefault(symbol, 1.0)
        : 1 + value.children().stream().mapToDouble(child -> size(child, named)).sum();
  }
}
