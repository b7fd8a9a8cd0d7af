package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Labels;
import dev.teckel.internal.polars.scalar.Literals;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An aggregate over the frame of each row, from running totals wherever they give it exactly. */
final class FrameAggregates {
  private final Measure measure;
  private final DataType type;
  private final Span span;
  private final Block block;
  private final boolean fromStart;
  private final boolean toEnd;

  private FrameAggregates(Windowed over, DataType type, Places places) {
    this.measure = over.measure();
    this.type = type;
    this.span = Span.of(over, places);
    this.block = places.block();
    this.fromStart = Span.extent(over).start().edge() == Frame.Edge.UNBOUNDED_PRECEDING;
    this.toEnd = Span.extent(over).end().edge() == Frame.Edge.UNBOUNDED_FOLLOWING;
  }

  static Tree of(Windowed over, DataType type, Places places, Labels names) {
    Windowed.Extent extent = Span.extent(over);
    if (extent.start().edge() == Frame.Edge.UNBOUNDED_PRECEDING
        && extent.end().edge() == Frame.Edge.UNBOUNDED_FOLLOWING) {
      if (over.measure().reducer().dependsOnOrder()) {
        places.row();
      }
      return new Reduction(
              over.measure(), type, places.block(), places::ofPartition, places.block())
          .result();
    }
    FrameAggregates frames = new FrameAggregates(over, type, places);
    return frames.running().orElseGet(() -> frames.frameByFrame(names));
  }

  private Optional<Tree> running() {
    Scalar given = Reduction.filtered(measure);
    boolean anchored = fromStart || toEnd;
    if (measure.distinct()
        || (measure.reducer() != Reducer.COUNT && Dtypes.isNested(given.type()))) {
      return Optional.empty();
    }
    return switch (measure.reducer()) {
      case COUNT -> Optional.of(count(block.column(given)));
      case SUM, AVERAGE ->
          anchored || !given.type().isFloating() ? Optional.of(sum(given)) : Optional.empty();
      case MIN, MAX, ALL, ANY -> anchored ? Optional.of(extreme(given)) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Tree count(Tree values) {
    return span.sum(block.column(values.isPresent().cast(Dtypes.INT64))).orElse(0);
  }

  /** A running aggregate from the end of the partition at which every frame is anchored. */
  private Tree cumulative(Tree values, String method) {
    Tree running =
        values
            .call(method, named("reverse", !fromStart))
            .call(fromStart ? "forward_fill" : "backward_fill")
            .call("over", span.places().first());
    return fromStart ? span.atEnd(block.column(running)) : span.atStart(block.column(running));
  }

  private Tree sum(Scalar given) {
    Tree values = block.column(given);
    Tree addends = block.column(Sums.addend(values, given.type()).orElse(0));
    Tree sum = given.type().isFloating() ? cumulative(addends, "cum_sum") : span.sum(addends);
    return measure.reducer() == Reducer.SUM
        ? Sums.total(sum, count(values), type, block)
        : Sums.mean(sum, count(values), given.type(), block);
  }

  /** Polars' running extremes skip NaN, which for us is the greatest number. */
  private Tree extreme(Scalar given) {
    boolean greatest = measure.reducer() == Reducer.MAX || measure.reducer() == Reducer.ANY;
    String method = greatest ? "cum_max" : "cum_min";
    Tree values = block.column(given);
    if (!type.isFloating()) {
      return cumulative(values, method);
    }
    Tree ofNumbers = cumulative(block.column(values.call("fill_nan", (Object) null)), method);
    Tree nan =
        when(
            count(when(values.call("is_nan"), values)).call("gt", 0),
            Literals.of(new Scalar.Constant(Double.NaN, type)));
    return greatest ? pl("coalesce", nan, ofNumbers) : pl("coalesce", ofNumbers, nan);
  }

  /**
   * Lists the rows of each frame, and groups them; an empty frame has one row that is not there.
   */
  private Tree frameByFrame(Labels names) {
    Symbol frame = new Symbol(LONG);
    Symbol present = new Symbol(BOOLEAN);
    Symbol result = new Symbol(type);
    List<Symbol> used =
        measure.operands().stream()
            .flatMap(operand -> ScalarFacts.columns(operand).stream())
            .distinct()
            .toList();
    Tree grouped =
        Groups.of(Tree.BATCH, List.of(frame), Map.of(result, measure.where(present)), names);
    return helper(
        "frames",
        Stream.concat(Stream.of(span.from(), span.to()), used.stream().map(block::compile))
            .toList(),
        names.of(List.of(frame, present)),
        names.of(used),
        grouped.call("sort", names.of(frame)).call("select", names.of(result)),
        Dtypes.of(type));
  }
}
