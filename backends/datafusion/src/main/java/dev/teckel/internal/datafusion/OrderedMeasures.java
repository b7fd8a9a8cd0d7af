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
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;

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

/** Over a window, DataFusion 55 passes over a measure's own order. This says it in other ways. */
final class OrderedMeasures {
  static final PlanRule RULE =
      new PlanRule(
          "ordered-measures",
          query ->
              Rewriter.operators(
                  query,
                  plan ->
                      plan instanceof Plan.Window window
                          ? new OrderedMeasures().rewrite(window)
                          : plan));

  private static final Windowed.Extent PARTITION =
      new Windowed.Extent(
          Frame.Unit.ROWS,
          new Windowed.Bound(Frame.Edge.UNBOUNDED_PRECEDING, Optional.empty()),
          new Windowed.Bound(Frame.Edge.UNBOUNDED_FOLLOWING, Optional.empty()));

  private final Map<Symbol, Windowed> ranks = new LinkedHashMap<>();
  private final Map<Symbol, Windowed> measures = new LinkedHashMap<>();
  private final Map<Symbol, Scalar> results = new LinkedHashMap<>();

  private OrderedMeasures() {}

  private Plan rewrite(Plan.Window window) {
    window.measures().forEach(this::add);
    if (ranks.isEmpty()) {
      return new Plan.Window(window.input(), measures);
    }
    return new Plan.Project(
        new Plan.Window(new Plan.Window(window.input(), ranks), measures),
        window.outputs().stream().filter(column -> !results.containsKey(column)).toList(),
        results);
  }

  private void add(Symbol column, Windowed over) {
    Measure measure = over.measure();
    if (measure.order().isEmpty() || !measure.reducer().dependsOnOrder()) {
      measures.put(column, over);
      return;
    }
    List<SortKey> order =
        Stream.concat(measure.order().stream(), over.order().stream()).distinct().toList();
    if (over.extent().filter(OrderedMeasures::isWhole).isPresent()) {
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
    Symbol rank = new Symbol(LONG);
    ranks.put(
        rank,
        new Windowed(Measure.of(Reducer.ROW_NUMBER), over.partition(), order, Optional.empty()));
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
