package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Operators;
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
    Computation computation = scope.compute(input, Computation.Feature.WINDOWS);
    List<Scalar> conditions = computation.conjuncts(step.filter().tree());
    Relation rows = computation.finish();
    return LateralJoinLowering.joinedOn(rows, conditions).orElseGet(() -> filter(rows, conditions));
  }

  /** The conditions that cannot fail come first and apart, so that an engine can push them down. */
  static Relation filter(Relation input, List<Scalar> conditions) {
    List<Scalar> guarded =
        conditions.stream().filter(condition -> !ScalarFacts.isPure(condition)).toList();
    Relation rows = input.filter(and(conditions.stream().filter(ScalarFacts::isPure).toList()));
    return guarded.isEmpty() ? rows : rows.filter(Operators.logical(Op.AND, guarded));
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
      return input.aggregate(input.columns().symbols(), Map.of());
    }
    Symbol number = new Symbol(LONG);
    // Of an ordered source the first row is kept, so that every run and engine keeps the same one.
    return projection
        .applyTo(input)
        .window(number, Measure.of(Reducer.ROW_NUMBER), keys, input.order())
        .filter(equal(number, whole(1)))
        .unordered();
  }

  static Relation limit(Limit step, Scope scope) {
    Relation input = scope.relation(step.from());
    return slice(input, input.order(), 0, OptionalLong.of(step.count()));
  }

  static Relation offset(Offset step, Scope scope) {
    Relation input = scope.relation(step.from());
    return step.count() == 0
        ? input
        : slice(input, input.order(), step.count(), OptionalLong.empty());
  }

  static Relation tail(Tail step, Scope scope) {
    Relation source = scope.relation(step.from());
    // Rows without an order count as they come, so that the tail of a sorted query is not its head.
    Relation input =
        source.order().isEmpty() ? source.numbered(List.of(), Symbol.ordinal()) : source;
    return slice(
        input,
        input.order().stream().map(SortKey::reversed).toList(),
        0,
        OptionalLong.of(step.count()));
  }

  private static Relation slice(
      Relation input, List<SortKey> keys, long offset, OptionalLong count) {
    if (input.outer().isEmpty()) {
      return input.on(new Plan.Limit(input.plan(), keys, offset, count));
    }
    Symbol number = new Symbol(LONG);
    return input
        .window(number, Measure.of(Reducer.ROW_NUMBER), List.of(), keys)
        .filter(
            count.isPresent()
                ? atMost(number, whole(count.getAsLong()))
                : less(whole(offset), number));
  }
}
