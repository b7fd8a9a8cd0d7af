package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Copies one operator with other inputs and expressions. */
record Rebuilder(UnaryOperator<Plan> input, UnaryOperator<Scalar> scalar)
    implements Plan.Visitor<Plan> {
  private static <V> Map<Symbol, V> each(Map<Symbol, V> values, UnaryOperator<V> change) {
    Map<Symbol, V> changed = new LinkedHashMap<>();
    values.forEach((symbol, value) -> changed.put(symbol, change.apply(value)));
    return changed;
  }

  private Measure measure(Measure measure) {
    return new Measure(
        measure.reducer(),
        measure.arguments().stream().map(scalar).toList(),
        measure.distinct(),
        scalar.apply(measure.filter()),
        measure.order(),
        measure.ignoreNulls());
  }

  private Query query(Query query) {
    return new Query(input.apply(query.plan()), query.columns());
  }

  @Override
  public Plan visitScan(Plan.Scan node) {
    return node;
  }

  @Override
  public Plan visitStored(Plan.Stored node) {
    return node;
  }

  @Override
  public Plan visitValues(Plan.Values node) {
    return new Plan.Values(
        node.outputs(),
        node.rows().stream().map(row -> row.stream().map(scalar).toList()).toList());
  }

  @Override
  public Plan visitProject(Plan.Project node) {
    return new Plan.Project(input.apply(node.input()), node.kept(), each(node.computed(), scalar));
  }

  @Override
  public Plan visitFilter(Plan.Filter node) {
    return new Plan.Filter(input.apply(node.input()), scalar.apply(node.condition()));
  }

  @Override
  public Plan visitAggregate(Plan.Aggregate node) {
    return new Plan.Aggregate(
        input.apply(node.input()), node.keys(), node.sets(), each(node.measures(), this::measure));
  }

  @Override
  public Plan visitWindow(Plan.Window node) {
    return new Plan.Window(
        input.apply(node.input()),
        each(
            node.measures(),
            over ->
                new Windowed(
                    measure(over.measure()), over.partition(), over.order(), over.extent())));
  }

  @Override
  public Plan visitJoin(Plan.Join node) {
    return new Plan.Join(
        node.type(),
        input.apply(node.left()),
        input.apply(node.right()),
        scalar.apply(node.condition()));
  }

  /** Its comparisons keep their form, which is part of the operator. */
  @Override
  public Plan visitAsOfJoin(Plan.AsOfJoin node) {
    return new Plan.AsOfJoin(
        input.apply(node.left()), input.apply(node.right()), node.keys(), node.closeness());
  }

  @Override
  public Plan visitSetOperation(Plan.SetOperation node) {
    return new Plan.SetOperation(
        node.kind(),
        node.branches().stream().map(this::query).toList(),
        node.outputs(),
        node.order());
  }

  @Override
  public Plan visitSort(Plan.Sort node) {
    return new Plan.Sort(input.apply(node.input()), node.keys(), node.ordinal());
  }

  @Override
  public Plan visitLimit(Plan.Limit node) {
    return new Plan.Limit(input.apply(node.input()), node.keys(), node.offset(), node.count());
  }

  @Override
  public Plan visitUnnest(Plan.Unnest node) {
    return new Plan.Unnest(
        input.apply(node.input()), node.kept(), node.array(), node.element(), node.position());
  }

  @Override
  public Plan visitHint(Plan.Hint node) {
    return new Plan.Hint(input.apply(node.input()), node.name(), node.parameters());
  }

  @Override
  public Plan visitRawSql(Plan.RawSql node) {
    return new Plan.RawSql(
        node.origin(),
        node.text(),
        node.views().stream()
            .map(view -> new Plan.View(view.name(), view.columnNames(), query(view.query())))
            .toList(),
        node.outputs(),
        node.engineTypes());
  }

  @Override
  public Plan visitShared(Plan.Shared node) {
    throw new IllegalStateException("shared nodes are resolved before a plan is rewritten");
  }
}
