package dev.teckel.internal.plan.compile;

import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Copies a plan without the columns, measures and sorts that nothing above observes. */
final class Pruner implements Plan.Visitor<Plan> {
  private final Demand demand;
  private final Ordering ordering;
  private final BiFunction<Plan.Shared, Demand, Plan> readShared;

  private Pruner(
      Demand demand, Ordering ordering, BiFunction<Plan.Shared, Demand, Plan> readShared) {
    this.demand = demand;
    this.ordering = ordering;
    this.readShared = readShared;
  }

  /**
   * Prunes down to the shared nodes, each of which is replaced by what {@code readShared} gives for
   * it.
   */
  static Plan prune(
      Plan plan,
      Demand demand,
      Ordering ordering,
      BiFunction<Plan.Shared, Demand, Plan> readShared) {
    return plan.accept(new Pruner(demand, ordering, readShared));
  }

  private Plan below(Plan input, Demand needed) {
    return prune(input, needed.of(input), ordering, readShared);
  }

  @Override
  public Plan visitScan(Plan.Scan node) {
    return new Plan.Scan(
        node.table(), demand.among(node.columns()), node.ordinal().filter(demand::needs));
  }

  @Override
  public Plan visitStored(Plan.Stored node) {
    return new Plan.Stored(node.table(), demand.among(node.columns()));
  }

  @Override
  public Plan visitValues(Plan.Values node) {
    return node;
  }

  @Override
  public Plan visitProject(Plan.Project node) {
    Map<Symbol, Scalar> computed = demand.among(node.computed());
    List<Symbol> kept = demand.among(node.kept());
    Plan input =
        below(node.input(), Demand.only(kept).and(computed.values()).ordered(demand.inOrder()));
    return computed.isEmpty() && input.outputs().size() == kept.size()
        ? input
        : new Plan.Project(input, kept, computed);
  }

  @Override
  public Plan visitFilter(Plan.Filter node) {
    return new Plan.Filter(
        below(node.input(), demand.and(List.of(node.condition()))), node.condition());
  }

  @Override
  public Plan visitAggregate(Plan.Aggregate node) {
    Map<Symbol, Measure> measures = demand.among(node.measures());
    if (measures.isEmpty() && node.keys().isEmpty()) {
      measures.put(new Symbol(LONG), Measure.of(Reducer.COUNT));
    }
    Demand needed =
        Demand.only(node.keys())
            .and(
                measures.values().stream()
                    .flatMap(measure -> measure.operands().stream())
                    .toList());
    return new Plan.Aggregate(below(node.input(), needed), node.keys(), node.sets(), measures);
  }

  @Override
  public Plan visitWindow(Plan.Window node) {
    Map<Symbol, Windowed> measures = demand.among(node.measures());
    Plan input =
        below(
            node.input(),
            demand
                .and(
                    measures.values().stream()
                        .flatMap(measure -> measure.operands().stream())
                        .toList())
                .ordered(false));
    return measures.isEmpty() ? input : new Plan.Window(input, measures);
  }

  @Override
  public Plan visitJoin(Plan.Join node) {
    Demand needed = demand.and(List.of(node.condition())).ordered(false);
    return new Plan.Join(
        node.type(), below(node.left(), needed), below(node.right(), needed), node.condition());
  }

  @Override
  public Plan visitAsOfJoin(Plan.AsOfJoin node) {
    Demand needed = demand.and(node.keys()).and(List.of(node.closeness())).ordered(false);
    return new Plan.AsOfJoin(
        below(node.left(), needed), below(node.right(), needed), node.keys(), node.closeness());
  }

  @Override
  public Plan visitSetOperation(Plan.SetOperation node) {
    List<Integer> kept =
        IntStream.range(0, node.outputs().size())
            .filter(
                i -> node.kind() != Plan.SetKind.UNION_ALL || demand.needs(node.outputs().get(i)))
            .boxed()
            .toList();
    List<Query> branches = new ArrayList<>();
    for (Query branch : node.branches()) {
      List<Symbol> columns = kept.stream().map(branch.columns()::get).toList();
      branches.add(
          new Query(
              below(
                  branch.plan(),
                  Demand.only(columns).ordered(demand.inOrder() && !node.order().isEmpty())),
              columns));
    }
    return new Plan.SetOperation(
        node.kind(),
        branches,
        kept.stream().map(node.outputs()::get).toList(),
        node.order().stream().allMatch(demand::needs) ? node.order() : List.of());
  }

  @Override
  public Plan visitSort(Plan.Sort node) {
    Optional<Symbol> ordinal = node.ordinal().filter(demand::needs);
    if (ordinal.isEmpty() && !demand.inOrder()) {
      return below(node.input(), demand);
    }
    if (ordinal.isEmpty()
        ? ordering.delivers(node.input(), node.keys())
        : ordering.feeds(node.input(), node.keys())) {
      Plan input = below(node.input(), demand.ordered(!node.keys().isEmpty()));
      return ordinal.isEmpty() ? input : new Plan.Sort(input, List.of(), ordinal);
    }
    return new Plan.Sort(
        below(node.input(), demand.and(SortKey.symbols(node.keys())).ordered(false)),
        node.keys(),
        ordinal);
  }

  @Override
  public Plan visitLimit(Plan.Limit node) {
    boolean natural = ordering.feeds(node.input(), node.keys());
    Demand needed =
        natural
            ? demand.ordered(!node.keys().isEmpty())
            : demand.and(SortKey.symbols(node.keys())).ordered(false);
    return new Plan.Limit(
        below(node.input(), needed),
        natural ? List.of() : node.keys(),
        node.offset(),
        node.count());
  }

  @Override
  public Plan visitUnnest(Plan.Unnest node) {
    return new Plan.Unnest(
        below(node.input(), demand.and(List.of(node.array()))),
        demand.among(node.kept()),
        node.array(),
        node.element(),
        node.position().filter(demand::needs));
  }

  @Override
  public Plan visitRawSql(Plan.RawSql node) {
    List<Plan.View> views =
        node.views().stream()
            .map(
                view ->
                    new Plan.View(
                        view.name(),
                        view.columnNames(),
                        new Query(
                            below(view.query().plan(), Demand.only(view.query().columns())),
                            view.query().columns())))
            .toList();
    return new Plan.RawSql(node.origin(), node.text(), views, node.outputs(), node.engineTypes());
  }

  @Override
  public Plan visitShared(Plan.Shared node) {
    return readShared.apply(node, demand);
  }

  @Override
  public Plan visitHint(Plan.Hint node) {
    return new Plan.Hint(
        below(node.input(), demand.and(node.parameters()).ordered(false)),
        node.name(),
        node.parameters());
  }
}
