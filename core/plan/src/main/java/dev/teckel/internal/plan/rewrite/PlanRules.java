package dev.teckel.internal.plan.rewrite;

import java.util.List;

/**
 * The rules that every plan gets. An engine lists its own after them, from this package or its
 * module. Each has its plan before and after in a text file of its name, which {@code RulesTest}
 * holds it to.
 */
public final class PlanRules {
  public static final List<PlanRule> COMMON =
      List.of(
          PlainRest.RULE,
          MergeFilters.RULE,
          PushFilters.RULE,
          PushLimits.RULE,
          OneZero.RULE,
          EqualMaps.RULE);

  private PlanRules() {}
}
