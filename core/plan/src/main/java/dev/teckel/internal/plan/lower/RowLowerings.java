package dev.teckel.internal.plan.lower;

import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Types;
import dev.teckel.model.source.SortColumn;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Tail;
import dev.teckel.model.source.rows.Where;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The steps that choose and order rows. */
final class RowLowerings {
  private RowLowerings() {}

  static Relation where(Where step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<QueryParts> subqueries = Exprs.subqueries(step.filter().tree());
    if (!subqueries.isEmpty()) {
      return scope.queries(subqueries).where(input, step.filter().tree());
    }
    Computation computation = scope.compute(input, Computation.Feature.WINDOWS);
    List<Scalar> conditions = computation.conjuncts(step.filter().tree());
    Relation rows = computation.finish();
    return LateralJoinLowering.joinedOn(rows, conditions).orElseGet(() -> rows.filter(conditions));
  }

  static Relation orderBy(OrderBy step, Scope scope) {
    Relation input = scope.relation(step.from());
    Projection projection = new Projection();
    Map<Symbol, SortKey> keys = new LinkedHashMap<>();
    for (SortColumn column : step.columns()) {
      Symbol key =
          projection.symbol(
              Types.orderable(
                  scope.value(input, column.column()), scope.at(column.column().span())));
      keys.putIfAbsent(key, new SortKey(key, column.descending(), column.nullsFirst()));
    }
    input.order().forEach(tieBreak -> keys.putIfAbsent(tieBreak.symbol(), tieBreak));
    return projection.applyTo(input).orderedBy(List.copyOf(keys.values()));
  }

  static Relation distinct(Distinct step, Scope scope) {
    Relation input = scope.relation(step.from());
    Projection projection = new Projection();
    List<Symbol> keys =
        step.columns().stream().map(name -> projection.symbol(scope.value(input, name))).toList();
    if (keys.isEmpty() || new HashSet<>(keys).containsAll(input.columns().symbols())) {
      return input.distinct();
    }

    // Of an ordered source the first row is kept, so that every run and engine keeps the same one.
    return projection.applyTo(input).firstOfEach(keys).unordered();
  }

  static Relation limit(Limit step, Scope scope) {
    Relation input = scope.relation(step.from());
    return input.slice(input.order(), 0, OptionalLong.of(step.count()));
  }

  static Relation offset(Offset step, Scope scope) {
    Relation input = scope.relation(step.from());
    return step.count() == 0
        ? input
        : input.slice(input.order(), step.count(), OptionalLong.empty());
  }

  static Relation tail(Tail step, Scope scope) {
    Relation source = scope.relation(step.from());
    // Rows without an order count as they come, so that the tail of a sorted query is not its head.
    Relation input =
        source.order().isEmpty() ? source.numbered(List.of(), Symbol.ordinal()) : source;
    return input.slice(
        input.order().stream().map(SortKey::reversed).toList(), 0, OptionalLong.of(step.count()));
  }
}
