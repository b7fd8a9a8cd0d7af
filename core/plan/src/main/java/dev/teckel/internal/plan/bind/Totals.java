package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.same;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The totals of no rows, which a grouping by keys does not give. */
final class Totals {
  private Totals() {}

  /**
   * The groups, and a row of totals wherever there is no group: for each such outer value, or once.
   *
   * @param grouping computes the groups with the given measures
   * @param real tells the groups that have rows
   */
  static Relation padded(
      Function<Map<Symbol, Measure>, Relation> grouping,
      Map<Symbol, Measure> measures,
      Scalar real) {
    Map<Symbol, Measure> computed = new LinkedHashMap<>();
    Map<Symbol, Scalar> restored = new LinkedHashMap<>();
    measures.forEach(
        (symbol, measure) -> {
          boolean counts = measure.reducer() == Reducer.COUNT;
          if ((counts || measure.reducer() == Reducer.GROUPING)
              && !ScalarFacts.columns(real).contains(symbol)) {
            Symbol found = new Symbol(symbol.type());
            computed.put(found, measure);
            restored.put(symbol, coalesce(found, number(counts ? 0 : 1, symbol.type())));
          } else {
            computed.put(symbol, measure);
          }
        });
    Relation groups = grouping.apply(computed).filter(real);
    Plan wanted = Relation.oneRow().plan();
    List<Scalar> conditions = new ArrayList<>();
    if (groups.outer().isPresent()) {
      Query values = groups.outer().get().values();
      Map<Symbol, Scalar> copies = new LinkedHashMap<>();
      for (Symbol symbol : groups.outerSymbols()) {
        Symbol copy = Symbol.holding(symbol);
        copies.put(copy, values.columns().get(copies.size()));
        conditions.add(same(copy, symbol));
        restored.put(symbol, copy);
      }
      wanted = new Plan.Project(values.plan(), List.of(), copies);
    }
    Relation joined =
        groups.on(new Plan.Join(JoinType.LEFT, wanted, groups.plan(), and(conditions)));
    List<Symbol> kept =
        groups.plan().outputs().stream().filter(symbol -> !restored.containsKey(symbol)).toList();
    return joined.on(new Plan.Project(joined.plan(), kept, restored));
  }
}
