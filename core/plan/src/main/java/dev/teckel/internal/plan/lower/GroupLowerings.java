package dev.teckel.internal.plan.lower;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Computation.Feature;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.aggregate.Cube;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.aggregate.GroupingSets;
import dev.teckel.model.source.aggregate.Rollup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The steps that aggregate by one set of keys or several. */
final class GroupLowerings {
  private GroupLowerings() {}

  static Relation group(Group step, Scope scope) {
    Relation input = scope.relation(step.from());
    Computation computation = scope.compute(input, Feature.WINDOWS, Feature.GENERATORS);
    Projection projection = new Projection();
    List<Column> keys =
        step.by().stream()
            .flatMap(
                entry ->
                    ColumnLowerings.entry(entry, input, computation, projection, scope).stream())
            .toList();
    return aggregate(
        projection.applyTo(computation.finish()), keys, List.of(keys), step.aggregates(), scope);
  }

  static Relation rollup(Rollup step, Scope scope) {
    return bySets(
        step.from(),
        IntStream.rangeClosed(0, step.by().size())
            .mapToObj(dropped -> step.by().subList(0, step.by().size() - dropped))
            .toList(),
        step.aggregates(),
        scope);
  }

  static Relation cube(Cube step, Scope scope) {
    int size = step.by().size();
    requireFewSets(Math.pow(2, size), scope);
    return bySets(
        step.from(),
        IntStream.range(0, 1 << size)
            .mapToObj(
                dropped ->
                    IntStream.range(0, size)
                        .filter(i -> (dropped >> i & 1) == 0)
                        .mapToObj(step.by()::get)
                        .toList())
            .toList(),
        step.aggregates(),
        scope);
  }

  static Relation groupingSets(GroupingSets step, Scope scope) {
    return bySets(step.from(), step.sets(), step.aggregates(), scope);
  }

  private static Relation bySets(
      AssetRef from, List<List<ColumnName>> named, List<Expression> aggregates, Scope scope) {
    requireFewSets(named.size(), scope);
    Relation input = scope.relation(from);
    // Two columns may hold one symbol, and a subtotal must be able to blank just one of them.
    Map<Symbol, Scalar> copies = new LinkedHashMap<>();
    Set<Symbol> taken = new HashSet<>();
    Map<Column, Column> keys = new LinkedHashMap<>();
    for (Column column : scope.columns(input, named.stream().flatMap(List::stream).toList())) {
      keys.computeIfAbsent(
          column,
          unused -> {
            Symbol symbol =
                taken.add(column.symbol()) ? column.symbol() : Symbol.holding(column.symbol());
            if (!symbol.equals(column.symbol())) {
              copies.put(symbol, column.symbol());
            }
            return column.with(symbol);
          });
    }
    List<List<Column>> sets =
        named.stream()
            .map(
                set ->
                    scope.columns(input, set).stream()
                        .map(column -> keys.getOrDefault(column, column))
                        .toList())
            .toList();
    return aggregate(
        ColumnLowerings.replacing(input.extend(copies), keys),
        List.copyOf(keys.values()),
        sets,
        aggregates,
        scope);
  }

  private static void requireFewSets(double count, Scope scope) {
    if (count > Limits.GROUPING_SETS) {
      throw scope.invalid(
          Span.NONE,
          ErrorCode.LIMIT,
          "groups by more than " + Limits.GROUPING_SETS + " sets of columns",
          "list the sets that you need in a `groupingSets` step");
    }
  }

  /** The keys, then the aggregates. */
  static Relation aggregate(
      Relation input,
      List<Column> keys,
      List<List<Column>> sets,
      List<Expression> aggregates,
      Scope scope) {
    Computation computation = scope.compute(input, Feature.AGGREGATES, Feature.WINDOWS);
    computation.groupBy(
        keys, sets.stream().map(set -> set.stream().map(Column::symbol).toList()).toList());
    Projection projection = new Projection();
    List<Column> columns = new ArrayList<>(keys);
    for (Expression expression : aggregates) {
      columns.add(projection.column(expression.name(), computation.bind(expression.tree())));
    }
    return projection.show(computation.finish(), columns);
  }
}
