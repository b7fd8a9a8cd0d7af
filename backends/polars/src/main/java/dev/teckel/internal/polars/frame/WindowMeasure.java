package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.when;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Labels;
import dev.teckel.internal.polars.scalar.PolarsNumbers;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;

/** One window function over a sorted frame. */
final class WindowMeasure {
  private final Windowed over;
  private final Measure measure;
  private final Places places;
  private final Block block;

  private WindowMeasure(Windowed over, Places places) {
    this.over = over;
    this.measure = over.measure();
    this.places = places;
    this.block = places.block();
  }

  static Tree of(Windowed over, DataType type, Places places, Labels names) {
    WindowMeasure window = new WindowMeasure(over, places);
    Measure measure = over.measure();
    return switch (measure.reducer()) {
      case ROW_NUMBER -> places.row().minus(places.first()).plus(1);
      case RANK -> places.firstPeer().minus(places.first()).plus(1);
      case DENSE_RANK -> window.denseRank();
      case PERCENT_RANK ->
          window.share(places.firstPeer().minus(places.first()), window.size().minus(1));
      case CUMULATIVE_DISTRIBUTION ->
          window.share(places.lastPeer().minus(places.first()).plus(1), window.size());
      case NTILE -> window.tile();
      case LAG -> window.shifted(-1);
      case LEAD -> window.shifted(1);
      case NTH -> window.picked();
      case FIRST, LAST ->
          measure.order().isEmpty()
              ? window.picked()
              : FrameAggregates.of(over, type, places, names);
      default -> FrameAggregates.of(over, type, places, names);
    };
  }

  private long constant(int index) {
    return Math.min(
        ScalarFacts.wholeConstant(measure.arguments().get(index)).orElseThrow(), PolarsSpan.FAR);
  }

  private Tree size() {
    return places.last().minus(places.first()).plus(1);
  }

  private Tree denseRank() {
    Tree opened = block.column(places.opensPeers().call("cum_sum").cast(Dtypes.INT64));
    return opened.minus(places.at(opened, places.first())).plus(1);
  }

  private Tree share(Tree part, Tree whole) {
    return PolarsNumbers.divide(
        part.cast(Dtypes.FLOAT64), whole.call("clip", 1).cast(Dtypes.FLOAT64), block);
  }

  /** The first tiles hold one row more than the others. */
  private Tree tile() {
    long tiles = constant(0);
    Tree row = block.column(places.row().minus(places.first()));
    Tree small = block.column(size().call("floordiv", tiles));
    Tree large = block.column(size().call("mod", tiles));
    return when(
            row.call("lt", large.times(small.plus(1))),
            row.call("floordiv", small.plus(1)),
            row.minus(large).call("floordiv", small))
        .plus(1);
  }

  /** The number of values that are not NULL, from the first row of all up to each. */
  private Tree present(Tree values) {
    return block.column(values.isPresent().call("cum_sum").cast(Dtypes.INT64));
  }

  /** The position of the value with a number from 1 among those that are not NULL. */
  private Tree placeOf(Tree values, Tree number) {
    Tree index = block.column(when(number.call("ge", 1), number.minus(1)));
    return block.column(Tree.helper("nth_true", values.isPresent(), index));
  }

  private Tree shifted(int direction) {
    Tree values = block.column(measure.arguments().get(0));
    long distance = direction * constant(1);
    Tree wanted = places.row().plus(distance);
    if (measure.ignoreNulls() && distance != 0) {
      Tree seen = present(values);
      Tree own = direction < 0 ? seen.plus(values.isNull().cast(Dtypes.INT64)) : seen;
      wanted = placeOf(values, own.plus(distance));
    }
    Tree inside =
        direction < 0 ? wanted.call("ge", places.first()) : wanted.call("le", places.last());
    Tree found =
        measure.ignoreNulls()
            ? places.at(values, when(inside, wanted))
            : values.call("shift", -distance);
    return when(inside, block.column(found), block.compile(measure.arguments().get(2)));
  }

  /** The first, last or nth value of the frame. */
  private Tree picked() {
    PolarsSpan span = PolarsSpan.of(over, places);
    Tree values = block.column(measure.arguments().get(0));
    boolean last = measure.reducer() == Reducer.LAST;
    long skipped = measure.reducer() == Reducer.NTH ? constant(1) - 1 : 0;
    Tree wanted = last ? span.to() : span.from().plus(skipped);
    if (measure.ignoreNulls()) {
      Tree seen = present(values);
      Tree next = seen.plus(values.isNull().cast(Dtypes.INT64));
      wanted =
          placeOf(values, block.column(last ? span.atEnd(seen) : span.atStart(next).plus(skipped)));
    }
    Tree inside = wanted.call("ge", span.from()).and(wanted.call("le", span.to()));
    return places.at(values, when(inside, wanted));
  }
}
