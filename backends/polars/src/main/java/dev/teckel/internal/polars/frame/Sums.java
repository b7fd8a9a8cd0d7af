package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Decimals;
import dev.teckel.internal.polars.scalar.Literals;
import dev.teckel.internal.polars.scalar.PolarsNumbers;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.util.Optional;
import java.util.function.BiFunction;

/** Sums and means, which for exact numbers are taken of whole counts of their last digit. */
final class Sums {
  /** No frame of Polars has so many rows that a sum of numbers of this many digits overflows. */
  private static final int SAFE_DIGITS = 28;

  private final DataType given;
  private final Tree count;
  private final Block block;
  private final Tree sum;

  /** The sum in doubles, for values whose exact sum may wrap around. */
  private final Optional<Tree> rough;

  /**
   * Adds values up.
   *
   * @param add gives the sum, in a block, of addends of a type
   */
  Sums(Tree values, DataType given, Tree count, BiFunction<Tree, DataType, Tree> add, Block block) {
    this.given = given;
    this.count = count;
    this.block = block;
    Tree addends =
        given.isFloating()
            ? values.cast(Dtypes.FLOAT64)
            : given instanceof SimpleType && Scalars.bits(given) < Long.SIZE
                ? values.cast(Dtypes.INT64)
                : Decimals.unscaled(values, given);
    sum = add.apply(addends, given);
    rough =
        given instanceof DecimalType decimal && decimal.precision() > SAFE_DIGITS
            ? Optional.of(add.apply(addends.cast(Dtypes.FLOAT64), DOUBLE))
            : Optional.empty();
  }

  /** NULL for no values, where Polars gives zero, and on overflow. */
  Tree total(DataType type) {
    Tree total = when(count.call("gt", 0), sum);
    if (type.isFloating()) {
      return total;
    }
    return rough.isEmpty()
        ? Decimals.scaled(block.column(total.cast(Dtypes.INT128)), type)
        : Decimals.fitted(
            when(isExact(rough.get()), total), ((DecimalType) type).scale(), type, block);
  }

  Tree mean() {
    Tree divisor = count.cast(Dtypes.FLOAT64);
    if (given instanceof DecimalType decimal) {
      divisor = divisor.times(Literals.real(Double.parseDouble("1e" + decimal.scale())));
    }
    Tree exact = sum.cast(Dtypes.FLOAT64);
    Tree total = rough.map(near -> when(isExact(near), exact, near)).orElse(exact);
    return when(count.call("gt", 0), PolarsNumbers.divide(total, divisor, block));
  }

  /** Whether 128 bits hold the sum. */
  private static Tree isExact(Tree rough) {
    return rough.call("abs").call("lt", Literals.real(1.5e38));
  }
}
