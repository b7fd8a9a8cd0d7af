package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.lit;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;

import dev.teckel.internal.plan.emulate.Emulations;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.math.BigInteger;
import java.util.List;

/**
 * Exact numbers as 128-bit counts of their last digit. Polars' own decimals round half to even,
 * raise on overflow and drop digits of a product.
 */
public final class Decimals {
  /** Two counts below this have a sum that 128 bits hold. */
  private static final double ROOM = 8e37;

  private Decimals() {}

  public static Tree unscaled(Tree value, DataType type) {
    return type instanceof DecimalType ? value.call("to_physical") : value.cast(Dtypes.INT128);
  }

  /** The decimal with a count that is known to fit. */
  public static Tree scaled(Tree count, DataType type) {
    return count.call("reinterpret", named("dtype", Dtypes.of(type)));
  }

  static int scale(DataType type) {
    return type instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  private static int digits(DataType type) {
    return type instanceof DecimalType decimal ? decimal.precision() : 19;
  }

  private static Tree power(int exponent) {
    return Literals.huge(BigInteger.TEN.pow(exponent));
  }

  /** A count without its last digits, rounded half away from zero. */
  private static Tree shortened(Tree count, int digits, Block block) {
    if (digits > DecimalType.MAX_PRECISION + 1) {
      return count.times(Literals.huge(BigInteger.ZERO));
    }
    Tree longer = block.share(count.call("truncdiv", power(digits - 1)));
    Tree half = when(longer.call("lt", 0), lit(-5), lit(5)).cast(Dtypes.INT128);
    return longer.plus(half).call("truncdiv", power(1));
  }

  /** A count with a given scale as a whole number or decimal, or NULL if it does not fit. */
  public static Tree fitted(Tree count, int scale, DataType type, Block block) {
    int gained = scale(type) - scale;
    Tree rounded = gained < 0 ? shortened(count, -gained, block) : count;
    if (type.isWhole() && gained <= 0) {
      return rounded.tryCast(Dtypes.of(type));
    }
    Tree value = block.share(rounded);
    Tree limit = power(Math.max(0, digits(type) - Math.max(gained, 0)));
    Tree fitting = when(value.call("abs").call("lt", limit), value);
    Tree result = gained > 0 ? fitting.times(power(Math.min(gained, digits(type)))) : fitting;
    return type.isWhole() ? result.tryCast(Dtypes.of(type)) : scaled(result, type);
  }

  static Tree round(Operands call) {
    int scale = scale(call.type(0));
    int kept = Math.max(Math.min(call.constant(1), scale), -2 * DecimalType.MAX_PRECISION);
    Tree count = unscaled(call.get(0), call.type(0));
    return fitted(
        kept < scale ? shortened(count, scale - kept, call.block()) : count,
        kept,
        call.type(),
        call.block());
  }

  /** {@code FLOOR}, {@code CEIL} or {@code TRUNCATE}. */
  static Tree whole(Operands call) {
    Tree count = unscaled(call.get(0), call.type(0));
    Tree unit = power(scale(call.type(0)));
    Tree units =
        switch (call.op()) {
          case FLOOR -> count.call("floordiv", unit);
          case CEIL -> count.plus(unit).minus(power(0)).call("floordiv", unit);
          default -> count.call("truncdiv", unit);
        };
    return fitted(units, 0, call.type(), call.block());
  }

  /** As DuckDB does it: where a double does not hold the count, the fraction is divided apart. */
  static Tree toDouble(Tree value, DecimalType type, Block block) {
    if (type.precision() <= 15 || type.scale() == 0) {
      return value.cast(Dtypes.FLOAT64);
    }
    Tree count = block.share(unscaled(value, type));
    Tree divisor = Literals.real(Double.parseDouble("1e" + type.scale()));
    Tree large = count.call("abs").call("gt", Literals.huge(BigInteger.ONE.shiftLeft(53)));
    Tree units =
        block.column(
            when(
                large,
                count.call("truncdiv", power(type.scale())),
                Literals.huge(BigInteger.ZERO)));
    Tree rest = count.minus(units.times(power(type.scale())));
    return units
        .cast(Dtypes.FLOAT64)
        .plus(PolarsNumbers.divide(rest.cast(Dtypes.FLOAT64), divisor, block));
  }

  /** Adds, subtracts, multiplies or takes a remainder. */
  static Tree arithmetic(Operands call) {
    Block block = call.block();
    boolean product = call.op() == Op.MULTIPLY;
    int first = scale(call.type(0));
    int second = scale(call.type(1));
    int scale = product ? first + second : Math.max(first, second);
    int leftShift = product ? 0 : scale - first;
    int rightShift = product ? 0 : scale - second;
    int leftDigits = digits(call.type(0)) + leftShift;
    int rightDigits = digits(call.type(1)) + rightShift;
    int needed = product ? leftDigits + rightDigits : Math.max(leftDigits, rightDigits) + 1;

    Tree left = shifted(call, 0, leftShift);
    Tree right = shifted(call, 1, rightShift);
    Tree count =
        switch (call.op()) {
          case ADD -> left.plus(right);
          case SUBTRACT -> left.minus(right);
          case MULTIPLY -> left.times(right);
          default -> left.minus(left.call("truncdiv", right).times(right));
        };
    if (scale == scale(call.type()) && needed <= digits(call.type())) {
      return scaled(count, call.type());
    }
    Tree result = fitted(count, scale, call.type(), block);
    if (needed <= DecimalType.MAX_PRECISION) {
      return result;
    }
    Tree a = magnitude(call, 0, leftShift);
    Tree b = magnitude(call, 1, rightShift);
    Tree tooLarge = (product ? a.times(b) : a.plus(b)).call("gt", Literals.real(2 * ROOM));
    return block.compile(
        Scalars.ifElse(
            block.variable(tooLarge, BOOLEAN),
            Emulations.of(
                new Scalar.Call(
                    call.op(),
                    List.of(
                        block.variable(call.shared(0), call.type(0)),
                        block.variable(call.shared(1), call.type(1))),
                    call.type())),
            block.variable(result, call.type())));
  }

  private static Tree shifted(Operands call, int index, int digits) {
    Tree count = unscaled(call.shared(index), call.type(index));
    return digits == 0 ? count : count.times(power(digits));
  }

  private static Tree magnitude(Operands call, int index, int shift) {
    Tree count = unscaled(call.shared(index), call.type(index)).cast(Dtypes.FLOAT64).call("abs");
    return count.times(Literals.real(Math.pow(10, shift)));
  }
}
