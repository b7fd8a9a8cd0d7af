package dev.teckel.internal.datafusion;

import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.type.ArrayType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says in other ways what DataFusion 55 gets wrong over a window. */
final class WindowMeasures {
  static final PlanRule RULE =
      new PlanRule(
          "window-measures",
          query ->
              Rewriter.operators(
                  query,
                  plan ->
                      plan instanceof Plan.Window window
                          ? new WindowMeasures().rewrite(window)
                          : plan));

  private static final Windowed.Extent PARTITION =
      new Windowed.Extent(
          Frame.Unit.ROWS,
          new Windowed.Bound(Frame.Edge.UNBOUNDED_PRECEDING, Optional.empty()),
          new Windowed.Bound(Frame.Edge.UNBOUNDED_FOLLOWING, Optional.empty()));

  private static final List<Reducer> SHIFTS = List.of(Reducer.LAG, Reducer.LEAD);

  private final Map<Symbol, Windowed> ranks = new LinkedHashMap<>();
  private final Map<Symbol, Windowed> measures = new LinkedHashMap<>();
  private final Map<Symbol, Scalar> results = new LinkedHashMap<>();

  private WindowMeasures() {}

  private Plan rewrite(Plan.Window window) {
    window.measures().forEach((column, over) -> add(column, withFlatOrder(over)));
    if (ranks.isEmpty() && results.isEmpty()) {
      return new Plan.Window(window.input(), measures);
    }
    Plan input = ranks.isEmpty() ? window.input() : new Plan.Window(window.input(), ranks);
    return new Plan.Project(
        new Plan.Window(input, measures),
        window.outputs().stream().filter(column -> !results.containsKey(column)).toList(),
        results);
  }

  /** It cannot find the ends of a range among arrays, but it can rank them. */
  private Windowed withFlatOrder(Windowed over) {
    if (over.extent().filter(extent -> extent.unit() == Frame.Unit.ROWS).isPresent()
        || over.order().stream()
            .noneMatch(key -> TypeTrees.holds(key.symbol().type(), ArrayType.class::isInstance))) {
      return over;
    }
    List<SortKey> order = List.of(SortKey.ascending(rank(Reducer.DENSE_RANK, over, over.order())));
    return new Windowed(over.measure(), over.partition(), order, over.extent());
  }

  private Symbol rank(Reducer ranking, Windowed over, List<SortKey> order) {
    Symbol rank = new Symbol(LONG);
    ranks.put(rank, new Windowed(Measure.of(ranking), over.partition(), order, Optional.empty()));
    return rank;
  }

  private void add(Symbol column, Windowed over) {
    Measure measure = over.measure();
    if (measure.ignoreNulls() && SHIFTS.contains(measure.reducer())) {
      addShift(column, over);
    } else if (!measure.order().isEmpty() && measure.reducer().dependsOnOrder()) {
      addOrdered(column, over);
    } else {
      measures.put(column, over);
    }
  }

  /**
   * Row by row, it loses count of the values ahead (agreement/datafusion). Beside a frame without
   * end, it takes the whole partition at once.
   */
  private void addShift(Symbol column, Windowed over) {
    Symbol shifted = new Symbol(column.type());
    Symbol rows = new Symbol(LONG);
    measures.put(shifted, over);
    measures.put(
        rows,
        new Windowed(
            Measure.of(Reducer.COUNT), over.partition(), over.order(), Optional.of(PARTITION)));
    results.put(column, when(less(whole(0), rows), shifted));
  }

  /** It passes over a measure's own order. */
  private void addOrdered(Symbol column, Windowed over) {
    Measure measure = over.measure();
    List<SortKey> order =
        Stream.concat(measure.order().stream(), over.order().stream()).distinct().toList();
    if (over.extent().filter(WindowMeasures::isWhole).isPresent()) {
      Measure plain =
          new Measure(
              measure.reducer(),
              measure.arguments(),
              measure.distinct(),
              measure.filter(),
              List.of(),
              measure.ignoreNulls());
      measures.put(column, new Windowed(plain, over.partition(), order, Optional.of(PARTITION)));
      return;
    }
    // Each frame's values are gathered with their ranks, and sorted by those.
    Symbol rank = rank(Reducer.ROW_NUMBER, over, order);
    Scalar value = measure.arguments().get(0);
    Scalar ranked = struct(List.of("rank", "value"), List.of(rank, value));
    Measure gathering =
        Measure.of(Reducer.COLLECT, ranked)
            .where(measure.filter())
            .where(measure.ignoreNulls() ? isNotNull(value) : TRUE);
    Symbol gathered = new Symbol(new ArrayType(ranked.type()));
    measures.put(gathered, new Windowed(gathering, over.partition(), over.order(), over.extent()));
    Scalar sorted =
        transform(op(Op.SORT, gathered.type(), gathered), (item, position) -> field(item, 1));
    results.put(column, let(sorted, values -> result(measure, values)));
  }

  private static boolean isWhole(Windowed.Extent extent) {
    return extent.start().equals(PARTITION.start()) && extent.end().equals(PARTITION.end());
  }

  private static Scalar result(Measure measure, Scalar values) {
    return switch (measure.reducer()) {
      case FIRST -> element(values, whole(1));
      case LAST -> element(values, size(values));

      case COLLECT ->
          measure.distinct()
              ? filter(values, (item, at) -> equal(op(Op.INDEX_OF, LONG, values, item), at))
              : values;
      default -> throw new IllegalStateException(measure.reducer() + " takes no order of its own");
    };
  }
}
