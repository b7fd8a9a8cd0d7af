package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Composites.upTo;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.least;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.ArrayType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code INTERSECT} and {@code EXCEPT}, with and without {@code ALL}, by counting each row on both
 * sides.
 */
public final class SetCounts {
  public static final PlanRule RULE =
      PlanRule.ofOperators(
          "count-set-operations",
          plan ->
              plan instanceof Plan.SetOperation set && set.kind() != Plan.SetKind.UNION_ALL
                  ? counted(set)
                  : plan);

  private SetCounts() {}

  private static Plan counted(Plan.SetOperation set) {
    Symbol side = new Symbol(LONG);
    List<Query> marked = new ArrayList<>();
    Map<Symbol, Measure> counts = new LinkedHashMap<>();
    for (Query branch : set.branches()) {
      Scalar number = whole(marked.size());
      Symbol mark = new Symbol(LONG);
      marked.add(
          new Query(
              new Plan.Project(
                  branch.plan(),
                  branch.columns().stream().distinct().toList(),
                  Map.of(mark, number)),
              with(branch.columns(), mark)));
      counts.put(new Symbol(LONG), Measure.of(Reducer.COUNT).where(equal(side, number)));
    }
    Plan groups =
        new Plan.Aggregate(
            new Plan.SetOperation(
                Plan.SetKind.UNION_ALL, marked, with(set.outputs(), side), List.of()),
            set.outputs(),
            List.of(set.outputs()),
            counts);
    Scalar copies = copies(set.kind(), List.copyOf(counts.keySet()));
    Plan present = new Plan.Filter(groups, less(whole(0), copies));
    if (set.kind() == Plan.SetKind.INTERSECT || set.kind() == Plan.SetKind.EXCEPT) {
      return new Plan.Project(present, set.outputs(), Map.of());
    }
    Symbol series = new Symbol(new ArrayType(LONG));
    Plan repeated =
        new Plan.Unnest(
            new Plan.Project(present, set.outputs(), Map.of(series, upTo(copies))),
            set.outputs(),
            series,
            new Symbol(LONG),
            Optional.empty());
    return new Plan.Project(repeated, set.outputs(), Map.of());
  }

  private static Scalar copies(Plan.SetKind kind, List<Scalar> counts) {
    return counts.stream()
        .reduce(
            (kept, other) ->
                switch (kind) {
                  case EXCEPT -> ifElse(equal(other, whole(0)), kept, whole(0));
                  case EXCEPT_ALL -> minus(kept, other);
                  default -> least(kept, other);
                })
        .orElseThrow();
  }

  private static List<Symbol> with(List<Symbol> symbols, Symbol last) {
    return Stream.concat(symbols.stream(), Stream.of(last)).toList();
  }
}
