package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Composites.elementType;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.function.CallSite;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.type.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The expressions of one step over one relation. Binding them gathers their aggregates, windows and
 * generators, and {@link #finish} puts those beneath, in that order.
 */
public final class Computation {
  /** What an expression may hold beyond plain values. */
  public enum Feature {
    AGGREGATES,
    WINDOWS,
    GENERATORS
  }

  private record Use(Column column, Origin at) {}

  private record Spread(Scalar array, Symbol element, Symbol position) {}

  private final Relation input;
  private final Origin origin;
  private final Instant now;
  private final Set<Feature> features;
  private final Projection beforeGrouping = new Projection();
  private final Projection beforeWindows = new Projection();

  /** By identity: a function that hands one operand to several measures has it computed once. */
  private final IdentityHashMap<Scalar, Symbol> groupingOperands = new IdentityHashMap<>();

  private final IdentityHashMap<Scalar, Symbol> windowOperands = new IdentityHashMap<>();
  private final Map<Symbol, Measure> measures = new LinkedHashMap<>();
  private final Map<Symbol, Windowed> windows = new LinkedHashMap<>();
  private final List<Spread> spreads = new ArrayList<>();
  private final List<Use> ungrouped = new ArrayList<>();
  private Columns keys = new Columns(List.of(), "");
  private Optional<List<List<Symbol>>> sets = Optional.empty();
  private boolean totalsNoRows;
  private Optional<QueryContext> query = Optional.empty();

  public Computation(Relation input, Origin origin, Instant now, Feature... features) {
    this.input = input;
    this.origin = origin;
    this.now = now;
    this.features = Set.of(features);
  }

  /** Groups by each of the sets of key symbols. */
  public void groupBy(List<Column> keyColumns, List<List<Symbol>> keySets) {
    keys = new Columns(keyColumns, "");
    sets = Optional.of(keySets);
  }

  /** Lets an empty set of keys give its row even where there are no rows, as in SQL. */
  public void totalNoRows() {
    totalsNoRows = true;
  }

  /** Makes the expressions those of a query. */
  public Computation within(QueryContext context) {
    query = Optional.of(context);
    return this;
  }

  Optional<QueryContext> query() {
    return query;
  }

  public Scalar bind(Expr tree) {
    return new Binder(this).bind(tree);
  }

  public Scalar condition(Expr tree) {
    return new Binder(this).condition(tree);
  }

  /** A condition, with the parts that {@code AND} joins apart. */
  public List<Scalar> conjuncts(Expr tree) {
    return new Binder(this).conjuncts(tree);
  }

  /** Binds a function whose window is given apart from it. */
  public Scalar bindOver(Expr tree, WindowSpec window) {
    return new Binder(this).over(window).bind(tree);
  }

  /** The columns that an entry of a select list gives: several for a star or a generator. */
  public List<Column> columns(Expression expression, Projection projection) {
    return new Binder(this).columns(expression, projection);
  }

  /** The columns of a generator, under the names that it gives them. */
  public List<Column> generated(Expr.Call generator, Projection projection) {
    return projection.fields(new Call(new Binder(this), generator).bind());
  }

  /** Notes a column that the result shows as it is. */
  public Column use(Column column, Span span) {
    query.ifPresent(context -> context.requireVisible(column, span));
    ungrouped.add(new Use(column, origin.at(span)));
    return column;
  }

  /** The relation over which the bound expressions can be evaluated. */
  public Relation finish() {
    Relation rows = sets.isPresent() || !measures.isEmpty() ? grouped() : input;
    if (!windows.isEmpty()) {
      rows = beforeWindows.applyTo(rows);
      rows = rows.on(new Plan.Window(rows.plan(), windows));
    }
    for (Spread spread : spreads) {
      rows = rows.unnest(spread.array(), spread.element(), spread.position());
    }
    return rows;
  }

  private Relation grouped() {
    Set<Symbol> grouped = new LinkedHashSet<>(input.outerSymbols());
    grouped.addAll(keys.symbols());
    for (Use use : ungrouped) {
      if (!grouped.contains(use.column().symbol())) {
        throw Problems.invalid(
            use.at(),
            ErrorCode.NOT_AGGREGATED,
            "uses `" + use.column().name() + "` outside an aggregate, and does not group by it",
            "put it inside an aggregate such as max(…), or "
                + (sets.isPresent()
                    ? "add it to the grouping columns"
                    : "use a `group` step or OVER ()"));
      }
    }
    Relation rows = beforeGrouping.applyTo(input);
    List<List<Symbol>> own = sets.orElse(List.of(List.of()));
    boolean total = (sets.isEmpty() || totalsNoRows) && own.contains(List.of());
    if (total && own.size() == 1 && rows.outer().isEmpty()) {
      return rows.aggregate(List.of(), measures);
    }
    List<List<Symbol>> all =
        own.stream()
            .map(
                set ->
                    Stream.concat(input.outerSymbols().stream(), set.stream()).distinct().toList())
            .toList();
    // Engines differ in whether they give a grand total of no rows, so none is taken from them.
    Scalar present =
        all.stream().anyMatch(List::isEmpty)
            ? less(whole(0), aggregate(Measure.of(Reducer.COUNT), LONG))
            : TRUE;
    Function<Map<Symbol, Measure>, Relation> groups =
        computed ->
            rows.on(new Plan.Aggregate(rows.plan(), List.copyOf(grouped), all, computed))
                .unordered();
    return total
        ? Totals.padded(groups, measures, present)
        : groups.apply(measures).filter(present);
  }

  Relation input() {
    return input;
  }

  Origin origin() {
    return origin;
  }

  Instant now() {
    return now;
  }

  Columns keys() {
    return keys;
  }

  boolean allows(Feature feature) {
    return features.contains(feature);
  }

  /** The order that a window can rely on, which a grouping takes away. */
  List<SortKey> windowOrder() {
    return sets.isPresent() || !measures.isEmpty() ? List.of() : input.order();
  }

  Symbol groupingOperand(Scalar value) {
    return groupingOperands.computeIfAbsent(value, beforeGrouping::symbol);
  }

  Symbol windowOperand(Scalar value) {
    return windowOperands.computeIfAbsent(value, beforeWindows::symbol);
  }

  Symbol aggregate(Measure measure, DataType type) {
    Symbol result = Symbol.holding(type, measure.arguments().stream().limit(1).toList());
    measures.put(result, measure);
    return result;
  }

  Symbol window(Windowed measure, DataType type) {
    Symbol result = Symbol.holding(type, measure.measure().arguments().stream().limit(1).toList());
    windows.put(result, measure);
    return result;
  }

  CallSite.Element spread(Scalar array) {
    Spread spread = new Spread(array, new Symbol(elementType(array)), new Symbol(LONG));
    spreads.add(spread);
    return new CallSite.Element(spread.element(), spread.position());
  }
}
