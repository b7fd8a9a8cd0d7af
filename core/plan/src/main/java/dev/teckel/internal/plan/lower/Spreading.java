package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.whole;

import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Deals values into many columns by their positions. A measure for each column would test every row
 * against every position. Here each round gathers sixteen neighbours into an array, so the work
 * grows with the number of cells alone.
 */
final class Spreading {
  private static final int WIDTH = 16;

  /** One row for each group, and over it the value at each position, NULL where there was none. */
  record Spread(Relation rows, List<Scalar> values) {}

  private Spreading() {}

  /**
   * Spreads rows of which no two share their keys and position.
   *
   * @param position from 0 to below the count, or NULL in a row that only shows that its group
   *     exists
   */
  static Spread of(Relation rows, List<Symbol> keys, Symbol position, Scalar value, int count) {

    int blocks = (count + WIDTH - 1) / WIDTH;
    Projection parts = new Projection();
    Symbol block = parts.symbol(quotient(position, WIDTH));
    Symbol place = parts.symbol(remainder(position, WIDTH));
    Symbol item = parts.symbol(value);
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(count, WIDTH); i++) {
      measures.put(
          new Symbol(item.type()), Measure.of(Reducer.FIRST, item).where(equal(place, whole(i))));
    }
    List<Scalar> gathered = List.copyOf(measures.keySet());
    if (blocks == 1) {
      return new Spread(parts.applyTo(rows).aggregate(keys, measures), gathered);
    }
    Relation round =
        parts
            .applyTo(rows)
            .aggregate(Stream.concat(keys.stream(), Stream.of(block)).toList(), measures);
    Spread above = of(round, keys, block, array(item.type(), gathered), blocks);
    Projection arrays = new Projection();
    List<Symbol> named = above.values().stream().map(arrays::symbol).toList();
    return new Spread(
        arrays.applyTo(above.rows()),
        IntStream.range(0, count)
            .mapToObj(i -> element(named.get(i / WIDTH), whole(i % WIDTH + 1L)))
            .toList());
  }
}
