package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells each scan the simple conditions that the filters above it set. The filters stay, so a
 * source may give more rows than match.
 */
final class PushFilters {
  static final PlanRule RULE =
      new PlanRule(
          "push-filters", query -> new Query(push(query.plan(), List.of()), query.columns()));

  private PushFilters() {}

  /** The same plan, of which only the rows are needed that meet the conditions. */
  private static Plan push(Plan plan, List<Scalar> above) {
    List<Scalar> conditions = new ArrayList<>(among(above, plan.outputs()));
    if (plan instanceof Plan.Scan scan) {
      return scan.table().skipsRows()
          ? new Plan.Scan(scan.table(), scan.columns(), scan.ordinal(), conditions, scan.limit())
          : scan;
    }
    if (plan instanceof Plan.Filter filter) {
      ScalarFacts.conjuncts(filter.condition())
          .forEach(part -> SimpleConditions.of(part).ifPresent(conditions::add));
    }
    return Rewriter.withInputs(plan, input -> push(input, below(plan, input, conditions)));
  }

  /** The conditions whose failing rows an input can lose, with no change to the other rows. */
  private static List<Scalar> below(Plan plan, Plan input, List<Scalar> conditions) {
    if (plan instanceof Plan.Project project) {
      return renamed(conditions, project.computed());
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      List<Scalar> kept = conditions;
      for (List<Symbol> keys : aggregate.sets()) {
        kept = among(kept, keys);
      }
      return kept;
    }
    if (plan instanceof Plan.Window window) {
      List<Scalar> kept = conditions;
      for (Windowed over : window.measures().values()) {
        kept = among(kept, over.partition());
      }
      return kept;
    }
    if (plan instanceof Plan.SetOperation set) {
      Query branch = set.branches().get(position(set, input));
      Map<Symbol, Scalar> sources = new HashMap<>();
      set.outputs().forEach(output -> sources.put(output, branch.columns().get(sources.size())));
      return renamed(conditions, sources);
    }
    boolean rowByRow =
        plan instanceof Plan.Filter
            || plan instanceof Plan.Unnest
            || (plan instanceof Plan.Sort sort && sort.ordinal().isEmpty())
            || (plan instanceof Plan.Join join && !padsWithNulls(join, position(join, input) == 0));
    return rowByRow ? conditions : List.of();
  }

  private static boolean padsWithNulls(Plan.Join join, boolean left) {
    return join.type() == JoinType.OUTER || join.type() == (left ? JoinType.RIGHT : JoinType.LEFT);
  }

  @SuppressWarnings("ReferenceEquality") // Plans are compared by identity.
  private static int position(Plan plan, Plan input) {
    return (int) plan.inputs().stream().takeWhile(other -> other != input).count();
  }

  private static List<Scalar> among(List<Scalar> conditions, List<Symbol> columns) {
    return conditions.stream()
        .filter(one -> columns.containsAll(ScalarFacts.columns(one)))
        .toList();
  }

  private static List<Scalar> renamed(List<Scalar> conditions, Map<Symbol, Scalar> sources) {
    return conditions.stream().map(one -> renamed(one, sources)).toList();
  }

  private static Scalar renamed(Scalar value, Map<Symbol, Scalar> sources) {
    return value instanceof Symbol symbol && sources.get(symbol) instanceof Symbol source
        ? source
        : Rewriter.withChildren(value, child -> renamed(child, sources));
  }
}
