package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Labels;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** An aggregate over the frame of each row, without visiting each frame wherever that is exact. */
final class FrameAggregates {
  private final Measure measure;
  private final DataType type;
  private final PolarsSpan span;
  private final Block block;

  private FrameAggregates(Windowed over, DataType type, Places places) {
    this.measure = over.measure();
    this.type = type;
    this.span = PolarsSpan.of(over, places);
    this.block = places.block();
  }

  static Tree of(Windowed over, DataType type, Places places, Labels names) {
    Windowed.Extent extent = PolarsSpan.extent(over);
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
    if (measure.distinct()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (measure.reducer()) {
          case COUNT -> count(block.column(given));
          case SUM -> sums(given).total(type);
          case AVERAGE -> sums(given).mean();
          case MIN, ALL -> merged(given, (a, b) -> Scalars.op(Op.LEAST, type, a, b));
          case MAX, ANY -> merged(given, (a, b) -> Scalars.op(Op.GREATEST, type, a, b));
          case VARIANCE_SAMPLE -> variance(given, 1);
          case VARIANCE_POPULATION -> variance(given, 0);
          default -> null;
        });
  }

  private Tree count(Tree values) {
    return span.sum(block.column(values.isPresent().cast(Dtypes.INT64))).orElse(0);
  }

  /** Merges the values of each frame, skipping NULLs. */
  private Tree merged(Scalar given, BinaryOperator<Scalar> merge) {
    Symbol a = new Symbol(given.type());
    Symbol b = new Symbol(given.type());
    return block.nested(
        "merge",
        List.of(span.from(), span.to(), block.compile(given)),
        List.of(a, b),
        Scalars.op(Op.COALESCE, given.type(), merge.apply(a, b), a, b),
        Dtypes.of(given.type()));
  }

  /** A difference of running totals is exact only for exact numbers. */
  private Sums sums(Scalar given) {
    Tree values = block.column(given);
    return new Sums(
        values,
        given.type(),
        count(values),
        (addends, kind) ->
            kind.isFloating()
                ? merged(block.variable(addends, DOUBLE), Scalars::plus)
                : span.sum(block.column(addends.orElse(0))),
        block);
  }

  private Tree variance(Scalar given, int lostDegrees) {
    Scalar single = Variances.of(given);
    return block.compile(
        Variances.variance(
            block.variable(merged(single, Variances::merged), single.type()), lostDegrees));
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
