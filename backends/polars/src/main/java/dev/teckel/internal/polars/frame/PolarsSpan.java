package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.PolarsNested;
import dev.teckel.internal.polars.scalar.Substitutes;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The frame of each row, as the positions of its first and last row. Both are NULL where it is
 * empty.
 */
record PolarsSpan(Tree from, Tree to, Places places) {
  /** More rows than Polars can hold. */
  static final long FAR = 1L << 33;

  /** The frame of a window, with SQL's default spelled out. */
  static Windowed.Extent extent(Windowed over) {
    Windowed.Extent given =
        over.extent()
            .orElse(
                new Windowed.Extent(
                    Frame.Unit.RANGE,
                    bound(Frame.Edge.UNBOUNDED_PRECEDING),
                    bound(Frame.Edge.CURRENT_ROW)));
    return given.unit() == Frame.Unit.RANGE && over.order().isEmpty()
        ? new Windowed.Extent(
            Frame.Unit.ROWS,
            bound(Frame.Edge.UNBOUNDED_PRECEDING),
            bound(Frame.Edge.UNBOUNDED_FOLLOWING))
        : given;
  }

  private static Windowed.Bound bound(Frame.Edge edge) {
    return new Windowed.Bound(edge, Optional.empty());
  }

  static PolarsSpan of(Windowed over, Places places) {
    Windowed.Extent extent = extent(over);
    Tree from = position(over, extent.start(), true, places);
    Tree to = position(over, extent.end(), false, places);
    if (extent.start().offset().isEmpty() && extent.end().offset().isEmpty()) {
      return new PolarsSpan(from, to, places);
    }
    Block block = places.block();
    Tree first = block.column(pl("max_horizontal", from, places.first()));
    Tree last = block.column(pl("min_horizontal", to, places.last()));
    Tree holdsRows = first.call("le", last);
    return new PolarsSpan(
        block.column(when(holdsRows, first)), block.column(when(holdsRows, last)), places);
  }

  private static Tree position(Windowed over, Windowed.Bound bound, boolean start, Places places) {
    boolean byRows = extent(over).unit() == Frame.Unit.ROWS;
    return switch (bound.edge()) {
      case UNBOUNDED_PRECEDING -> places.first();
      case UNBOUNDED_FOLLOWING -> places.last();
      case CURRENT_ROW -> byRows ? places.row() : start ? places.firstPeer() : places.lastPeer();
      case PRECEDING, FOLLOWING -> {
        Scalar offset = bound.offset().orElseThrow();
        int sign = bound.edge() == Frame.Edge.PRECEDING ? -1 : 1;
        yield byRows
            ? places
                .row()
                .plus(sign * Math.min(ScalarFacts.wholeConstant(offset).orElseThrow(), FAR))
            : byValue(over.order().get(0), offset, sign, start, places);
      }
    };
  }

  /**
   * Looks for the key at a distance, within a run of keys that are numbers. A NULL or NaN is at no
   * distance from its peers.
   */
  private static Tree byValue(
      SortKey order, Scalar offset, int sign, boolean start, Places places) {
    Block block = places.block();
    Symbol symbol = order.symbol();
    DataType type = symbol.type();
    int direction = order.descending() ? -sign : sign;
    Tree key = distanceFromZero(block.compile(symbol), type);
    Tree wanted;
    if (type == TIMESTAMP_NTZ) {
      Scalar months = Scalars.whole(direction * ScalarFacts.wholeConstant(offset).orElseThrow());
      Scalar moved = Substitutes.apply(Times.addMonths(symbol, months));
      wanted = distanceFromZero(block.compile(moved), type);
    } else {
      wanted = key.plus(distanceFromZero(block.compile(offset), type).times(direction));
    }
    Tree isNull = key.isNull();
    Tree isOdd = block.column(type.isFloating() ? key.call("is_nan").orElse(true) : isNull);
    Tree run =
        block.column(
            places
                .changes(
                    places.opensPartition(),
                    List.of(block.variable(isNull, BOOLEAN), block.variable(isOdd, BOOLEAN)))
                .call("cum_sum"));
    UnaryOperator<Tree> entry =
        value ->
            block.column(
                PolarsNested.struct(List.of(run, order.descending() ? value.times(-1) : value)));
    Tree found =
        entry
            .apply(key)
            .call("search_sorted", entry.apply(wanted), start ? "left" : "right")
            .cast(Dtypes.INT64);
    return when(
        isOdd,
        start ? places.firstPeer() : places.lastPeer(),
        block.column(start ? found : found.minus(1)));
  }

  private static Tree distanceFromZero(Tree value, DataType type) {
    return type.isFloating() ? value : value.call("to_physical").cast(Dtypes.INT128);
  }

  /** A column's value in the first row of the frame. */
  Tree atStart(Tree column) {
    return places.at(column, from);
  }

  Tree atEnd(Tree column) {
    return places.at(column, to);
  }

  /** The sum of a column of whole numbers without NULLs, from its running total. */
  Tree sum(Tree column) {
    Tree running = places.block().column(column.call("cum_sum"));
    return places.block().column(atEnd(running).minus(atStart(running.minus(column))));
  }
}
