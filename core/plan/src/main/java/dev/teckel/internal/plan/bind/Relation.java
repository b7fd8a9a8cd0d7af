package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.model.diagnostic.Origin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A lazy dataset: a plan, and what a user sees of it. The plan may hold more symbols than the
 * columns name; those that nothing reads are pruned before it runs.
 *
 * @param order the hidden keys that its rows are ordered by, applied only where the order is
 *     observed; empty if it has none
 * @param outer within a lateral join, the left columns that it is evaluated for; every grouping and
 *     limit is then per value of them
 * @param depth the operators between the top of the plan and the last cut
 */
public record Relation(
    Plan plan, Columns columns, List<SortKey> order, Optional<Outer> outer, int depth) {
  /** Engines plan recursively, and in more than linear time. */
  private static final int DEEPEST = 60;

  /** The left side of a lateral join, and each distinct value of it as a query. */
  public record Outer(Columns columns, Query values) {}

  /** A plan without inputs. */
  public static Relation of(Plan leaf, List<Column> columns, List<SortKey> order) {
    return new Relation(leaf, new Columns(columns, ""), order, Optional.empty(), 1);
  }

  /** One row without columns. */
  public static Relation oneRow() {
    return of(
        new Plan.Values(List.of(new Symbol(LONG)), List.of(List.of(whole(0)))),
        List.of(),
        List.of());
  }

  /** The same view of a plan that is built on this one's. */
  public Relation on(Plan above) {
    return on(above, depth);
  }

  /** As {@link #on(Plan)}, for a plan whose other inputs are as deep as given. */
  public Relation on(Plan above, int otherDepth) {
    int deeper = Math.max(depth, otherDepth) + 1;
    return deeper > DEEPEST
        ? new Relation(new Plan.Shared(above, above.outputs(), true), columns, order, outer, 0)
        : new Relation(above, columns, order, outer, deeper);
  }

  public Relation showing(List<Column> shown) {
    return showing(new Columns(shown, columns.asset()));
  }

  public Relation showing(Columns shown) {
    return new Relation(plan, shown, order, outer, depth);
  }

  public Relation orderedBy(List<SortKey> keys) {
    return new Relation(plan, columns, keys, outer, depth);
  }

  public Relation unordered() {
    return orderedBy(List.of());
  }

  public Relation within(Optional<Outer> left) {
    return new Relation(plan, columns, order, left, depth);
  }

  /** Whether no two rows tie in its order. */
  public boolean hasTotalOrder() {
    return order.stream().anyMatch(key -> key.symbol().isOrdinal());
  }

  public List<Symbol> outerSymbols() {
    return outer.map(left -> left.columns().symbols()).orElse(List.of());
  }

  /**
   * A condition that can fail is computed in a projection first: DuckDB 2.0.0 and Spark push any
   * filter below a join, but not such a projection.
   */
  public Relation filter(Scalar condition) {
    if (!ScalarFacts.isPure(condition)) {
      Symbol kept = new Symbol(BOOLEAN);
      return extend(Map.of(kept, condition)).filter(kept);
    }
    return condition.equals(TRUE) ? this : on(new Plan.Filter(plan, condition));
  }

  /** The conditions that cannot fail come first and apart, so that an engine can push them down. */
  public Relation filter(List<Scalar> conditions) {
    List<Scalar> guarded =
        conditions.stream().filter(condition -> !ScalarFacts.isPure(condition)).toList();
    Relation rows = filter(and(conditions.stream().filter(ScalarFacts::isPure).toList()));
    return guarded.isEmpty() ? rows : rows.filter(Operators.logical(Op.AND, guarded));
  }

  /** Skips rows and keeps some of the rest, in the order of the keys. */
  public Relation slice(List<SortKey> keys, long offset, OptionalLong count) {
    if (outer.isEmpty()) {
      return on(new Plan.Limit(plan, keys, offset, count));
    }
    Symbol number = new Symbol(LONG);
    long last = offset + Math.min(count.orElse(Long.MAX_VALUE), Long.MAX_VALUE - offset);
    return window(number, Measure.of(Reducer.ROW_NUMBER), List.of(), keys)
        .filter(
            and(
                offset > 0 ? less(whole(offset), number) : TRUE,
                count.isPresent() ? atMost(number, whole(last)) : TRUE));
  }

  /** Computes further symbols, in the projection on top if they do not need its results. */
  public Relation extend(Map<Symbol, Scalar> computed) {
    if (computed.isEmpty()) {
      return this;
    }
    if (plan instanceof Plan.Project top
        && computed.values().stream()
            .flatMap(value -> ScalarFacts.columns(value).stream())
            .noneMatch(top.computed()::containsKey)) {
      Map<Symbol, Scalar> both = new LinkedHashMap<>(top.computed());
      both.putAll(computed);
      return new Relation(
          new Plan.Project(top.input(), top.kept(), both), columns, order, outer, depth);
    }
    return on(new Plan.Project(plan, plan.outputs(), new LinkedHashMap<>(computed)));
  }

  /** Numbers the rows in the order of the keys, which the number then stands for. */
  public Relation numbered(List<SortKey> keys, Symbol ordinal) {
    return on(new Plan.Sort(plan, keys, Optional.of(ordinal)))
        .orderedBy(List.of(SortKey.ascending(ordinal)));
  }

  public Relation window(
      Symbol result, Measure measure, List<Symbol> partition, List<SortKey> keys) {
    List<Symbol> within =
        Stream.concat(outerSymbols().stream(), partition.stream()).distinct().toList();
    return on(
        new Plan.Window(
            plan, Map.of(result, new Windowed(measure, within, keys, Optional.empty()))));
  }

  /**
   * One row for each value of the keys, or one in all if there are none. The columns are left to
   * the caller.
   */
  public Relation aggregate(List<Symbol> keys, Map<Symbol, Measure> measures) {
    List<Symbol> all = Stream.concat(outerSymbols().stream(), keys.stream()).distinct().toList();
    return on(new Plan.Aggregate(plan, all, List.of(all), measures)).unordered();
  }

  /** One row for each combination of its columns' values. */
  public Relation distinct() {
    return aggregate(columns.symbols(), Map.of());
  }

  /** Of the rows that agree in the keys, only the first in its order. */
  public Relation firstOfEach(List<Symbol> keys) {
    Symbol number = new Symbol(LONG);
    return window(number, Measure.of(Reducer.ROW_NUMBER), keys, order)
        .filter(equal(number, whole(1)));
  }

  /** A row for each element of an array, in order. */
  public Relation unnest(Scalar array, Symbol element, Symbol position) {
    Projection projection = new Projection();
    Symbol source = projection.symbol(array);
    Relation input = projection.applyTo(this).withoutTies();
    Relation rows =
        input.on(
            new Plan.Unnest(
                input.plan, input.plan.outputs(), source, element, Optional.of(position)));
    return order.isEmpty()
        ? rows
        : rows.orderedBy(
            Stream.concat(input.order.stream(), Stream.of(SortKey.ascending(position))).toList());
  }

  /** Rows that tie come in any order, which no run need repeat, so their number is no ordinal. */
  private Relation withoutTies() {
    if (order.isEmpty() || hasTotalOrder()) {
      return this;
    }
    Symbol number = new Symbol(LONG);
    return on(new Plan.Sort(plan, List.of(), Optional.of(number)))
        .orderedBy(Stream.concat(order.stream(), Stream.of(SortKey.ascending(number))).toList());
  }

  /** The same rows for every reader. A plan that is used twice must pass through here. */
  public Relation shared() {
    if (plan instanceof Plan.Shared) {
      return this;
    }
    return new Relation(new Plan.Shared(plan, live(), false), columns, order, outer, depth);
  }

  /**
   * The same rows under new symbols and without order, so that they can be joined with their own
   * source.
   */
  public Relation fresh() {
    return unordered().freshInOrder();
  }

  /** As {@link #fresh}, with the order kept. */
  public Relation freshInOrder() {
    Map<Symbol, Scalar> renamed = new LinkedHashMap<>();
    List<Column> copies = new ArrayList<>();
    for (Column column : columns.all()) {
      Symbol copy = Symbol.holding(column.symbol());
      renamed.put(copy, column.symbol());
      copies.add(column.with(copy));
    }
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : order) {
      Symbol copy = new Symbol(key.symbol().type());
      renamed.put(copy, key.symbol());
      keys.add(new SortKey(copy, key.descending(), key.nullsFirst()));
    }
    return on(new Plan.Project(plan, List.of(), renamed)).showing(copies).orderedBy(keys);
  }

  /**
   * The result of a step: its columns take their final names, and a projection on top sheds what is
   * no longer seen.
   */
  public Relation finish(Origin origin) {
    Relation named = showing(Columns.ofResult(columns.all(), origin));
    if (!(plan instanceof Plan.Project top)) {
      return named;
    }
    Set<Symbol> live = new HashSet<>(live());
    Map<Symbol, Scalar> computed = new LinkedHashMap<>(top.computed());
    computed.keySet().retainAll(live);
    return new Relation(
        new Plan.Project(
            top.input(), top.kept().stream().filter(live::contains).toList(), computed),
        named.columns,
        order,
        outer,
        depth);
  }

  /** Its columns, in no particular order of rows. */
  public Query query() {
    return new Query(plan, columns.symbols());
  }

  /** Its columns, with the rows in order if it has one. */
  public Query orderedQuery() {
    return new Query(
        order.isEmpty() ? plan : new Plan.Sort(plan, order, Optional.empty()), columns.symbols());
  }

  private List<Symbol> live() {
    return Stream.of(columns.symbols(), SortKey.symbols(order), outerSymbols())
        .flatMap(List::stream)
        .distinct()
        .toList();
  }
}
