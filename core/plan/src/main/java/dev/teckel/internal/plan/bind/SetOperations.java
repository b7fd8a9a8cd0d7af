package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Combines relations whose columns agree in number and type. */
public final class SetOperations {
  private SetOperations() {}

  /** The rows of relations whose columns agree by position, source by source if all are ordered. */
  public static Relation unionAll(List<Relation> sources) {
    return combine(
        Plan.SetKind.UNION_ALL,
        sources,
        sources.stream().noneMatch(source -> source.order().isEmpty()));
  }

  public static Relation combine(Plan.SetKind kind, List<Relation> sources, boolean ordered) {
    List<Query> branches = new ArrayList<>();
    int depth = 0;
    for (Relation source : sources) {
      Relation branch = source;
      List<Symbol> symbols = new ArrayList<>(source.columns().symbols());
      if (ordered) {
        Symbol number = new Symbol(LONG);
        Symbol ordinal = Symbol.ordinal();
        branch =
            source.numbered(source.order(), ordinal).extend(Map.of(number, whole(branches.size())));
        symbols.addAll(List.of(number, ordinal));
      }
      branches.add(new Query(branch.plan(), symbols));
      depth = Math.max(depth, branch.depth());
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : sources.get(0).columns().all()) {
      int position = columns.size();
      List<Symbol> stacked =
          branches.stream().map(branch -> branch.columns().get(position)).toList();
      columns.add(
          new Column(
              column.bare(), Symbol.holding(column.type(), stacked), List.of(), column.prefix()));
    }
    List<Symbol> order = ordered ? List.of(new Symbol(LONG), Symbol.ordinal()) : List.of();
    List<Symbol> outputs =
        Stream.concat(columns.stream().map(Column::symbol), order.stream()).toList();
    return sources
        .get(0)
        .on(new Plan.SetOperation(kind, branches, outputs, order), depth)
        .showing(columns)
        .orderedBy(order.stream().map(SortKey::ascending).toList());
  }
}
