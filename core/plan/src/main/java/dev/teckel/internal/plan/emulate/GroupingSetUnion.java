package dev.teckel.internal.plan.emulate;

import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Several sets of keys for an engine that groups by one: a union of one aggregate for each. */
public final class GroupingSetUnion {
  private GroupingSetUnion() {}

  /** Whether an aggregate needs no such help. */
  public static boolean isPlain(Plan.Aggregate node) {
    return node.sets().size() == 1
        && node.sets().get(0).containsAll(node.keys())
        && node.measures().values().stream().noneMatch(each -> each.reducer() == Reducer.GROUPING);
  }

  /** The result holds a {@link Plan.Shared}, which the engine must compute once. */
  public static Plan of(Plan.Aggregate node) {
    Plan input =
        node.sets().size() == 1
            ? node.input()
            : new Plan.Shared(node.input(), node.input().outputs(), false);
    return new Plan.SetOperation(
        Plan.SetKind.UNION_ALL,
        node.sets().stream().map(set -> branch(node, input, set)).toList(),
        node.outputs(),
        List.of());
  }

  private static Query branch(Plan.Aggregate node, Plan input, List<Symbol> set) {
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    List<Scalar> row = new ArrayList<>();
    node.keys().forEach(key -> row.add(set.contains(key) ? key : Scalars.nullOf(key.type())));
    node.measures()
        .forEach(
            (symbol, measure) -> {
              if (measure.reducer() == Reducer.GROUPING) {
                boolean grouped = set.stream().anyMatch(measure.arguments().get(0)::equals);
                row.add(Scalars.number(grouped ? 0 : 1, symbol.type()));
              } else {
                measures.put(symbol, measure);
                row.add(symbol);
              }
            });
    if (measures.isEmpty()) {
      measures.put(new Symbol(LONG), Measure.of(Reducer.COUNT));
    }
    return Branches.of(new Plan.Aggregate(input, set, List.of(set), measures), row);
  }
}
