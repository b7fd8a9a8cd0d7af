package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Query;
import java.util.List;
import java.util.function.UnaryOperator;

/** A named rewrite of a pruned query, which keeps its columns, its rows and its failures. */
public record PlanRule(String name, UnaryOperator<Query> rewrite) {
  /** Applies each rule once, in order. */
  public static Query apply(List<PlanRule> rules, Query query) {
    Query rewritten = query;
    for (PlanRule rule : rules) {
      rewritten = rule.rewrite().apply(rewritten);
    }
    return rewritten;
  }
}
