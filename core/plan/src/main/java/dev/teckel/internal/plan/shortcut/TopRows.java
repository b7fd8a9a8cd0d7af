package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where only the first rows of each partition are kept, says so in the form for which the engine
 * keeps a heap and does not sort: a bound on the row number itself, over one sort key.
 */
final class TopRows {
  static final PlanRule RULE = PlanRule.ofOperators("top-rows", TopRows::rewrite);

  /** The engine makes room for this many rows in each partition, however small. */
  private static final long MOST_ROWS = 10;

  private TopRows() {}

  private static Plan rewrite(Plan plan) {
    if (!(plan instanceof Plan.Filter filter)) {
      return plan;
    }
    for (Scalar condition : ScalarFacts.conjuncts(filter.condition())) {
      long bound = bound(condition);
      Optional<Plan> top =
          bound >= 1 && bound <= MOST_ROWS
              ? bounded(filter.input(), condition.children().get(0), bound)
              : Optional.empty();
      if (top.isPresent()) {
        Scalar rest =
            and(
                ScalarFacts.conjuncts(filter.condition()).stream()
                    .filter(other -> !other.equals(condition))
                    .toList());
        return rest.equals(TRUE) ? top.get() : new Plan.Filter(top.get(), rest);
      }
    }
    return plan;
  }

  /** The n of a condition that holds for the numbers from 1 to n; otherwise 0. */
  private static long bound(Scalar condition) {
    if (!(condition instanceof Scalar.Call call) || call.arguments().size() != 2) {
      return 0;
    }
    long constant = ScalarFacts.wholeConstant(call.arguments().get(1)).orElse(0);
    return switch (call.op()) {
      case EQUAL -> constant == 1 ? 1 : 0;
      case LESS -> constant - 1;
      case LESS_OR_EQUAL -> constant;
      default -> 0;
    };
  }

  /** The plan without the rows whose number is beyond the bound, if the value is a row number. */
  private static Optional<Plan> bounded(Plan plan, Scalar value, long bound) {
    if (value instanceof Scalar.Call call
        && (call.op() == Op.NARROW || call.op() == Op.WIDEN)
        && call.type().isWhole()) {
      return bounded(plan, call.arguments().get(0), bound);
    }
    if (!(value instanceof Symbol number)) {
      return Optional.empty();
    }
    if (plan instanceof Plan.Project project) {
      return bounded(project.input(), project.computed().getOrDefault(number, number), bound)
          .map(input -> new Plan.Project(input, project.kept(), project.computed()));
    }
    if (!(plan instanceof Plan.Window window)
        || !window.measures().keySet().equals(Set.of(number))) {
      return Optional.empty();
    }
    Windowed over = Objects.requireNonNull(window.measures().get(number));
    return over.measure().reducer() != Reducer.ROW_NUMBER
            || over.partition().isEmpty()
            || over.order().isEmpty()
        ? Optional.empty()
        : Optional.of(top(window, number, over, bound));
  }

  private static Plan top(Plan.Window window, Symbol number, Windowed over, long bound) {
    Symbol key = new Symbol(BINARY);
    Plan keyed =
        new Plan.Project(
            window.input(), window.input().outputs(), Map.of(key, sortKey(over.order())));
    Plan numbered =
        new Plan.Window(
            keyed,
            Map.of(
                number,
                new Windowed(
                    over.measure(),
                    over.partition(),
                    List.of(SortKey.ascending(key)),
                    Optional.empty())));
    return new Plan.Project(
        new Plan.Filter(over.order().size() == 1 ? window : numbered, atMost(number, whole(bound))),
        window.outputs(),
        Map.of());
  }

  private static Scalar sortKey(List<SortKey> keys) {
    return Builtin.SORT_KEY.of(
        BINARY,
        keys.stream()
            .flatMap(
                key ->
                    Stream.of(
                        key.symbol(),
                        text(
                            (key.descending() ? "DESC" : "ASC")
                                + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))))
            .toArray(Scalar[]::new));
  }
}
