package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.when;

import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Decimals;
import dev.teckel.internal.polars.scalar.Literals;
import dev.teckel.internal.polars.scalar.Numbers;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;

/** Sums and means, which for exact numbers are taken of whole counts that cannot overflow. */
final class Sums {
  private Sums() {}

  static Tree addend(Tree value, DataType type) {
    if (type.isFloating()) {
      return value.cast(Dtypes.FLOAT64);
    }
    return type instanceof SimpleType && Scalars.bits(type) < Long.SIZE
        ? value.cast(Dtypes.INT64)
        : Decimals.unscaled(value, type);
  }

  /** The sum of addends as the result's type; Polars gives zero for none. */
  static Tree total(Tree sum, Tree count, DataType type, Block block) {
    Tree total = when(count.call("gt", 0), sum);
    return type.isFloating()
        ? total
        : Decimals.scaled(block.column(total.cast(Dtypes.INT128)), type);
  }

  static Tree mean(Tree sum, Tree count, DataType given, Block block) {
    Tree divisor = count.cast(Dtypes.FLOAT64);
    if (given instanceof DecimalType decimal) {
      divisor = divisor.times(Literals.real(Double.parseDouble("1e" + decimal.scale())));
    }
    return when(count.call("gt", 0), Numbers.divide(sum.cast(Dtypes.FLOAT64), divisor, block));
  }
}
