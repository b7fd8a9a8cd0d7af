package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalar;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A named rewrite of a pruned query, which keeps its columns, its rows and its failures. */
public record PlanRule(String name, UnaryOperator<Query> rewrite) {
  /** One that looks at each operator once, after its inputs. */
  public static PlanRule ofOperators(String name, UnaryOperator<Plan> rule) {
    return new PlanRule(name, query -> Rewriter.operators(query, rule));
  }

  /** One that looks at each call once, after its arguments. */
  public static PlanRule ofCalls(String name, Function<Scalar.Call, Scalar> rule) {
    return new PlanRule(name, query -> Rewriter.calls(query, rule));
  }

  /** Applies each rule once, in order. */
  public static Query apply(List<PlanRule> rules, Query query) {
    Query rewritten = query;
    for (PlanRule rule : rules) {
      rewritten = rule.rewrite().apply(rewritten);
    }
    return rewritten;
  }
}
