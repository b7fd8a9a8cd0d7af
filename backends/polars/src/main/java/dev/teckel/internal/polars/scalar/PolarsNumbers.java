package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.when;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Arithmetic, and casts between numbers. Whole numbers wrap, which the plan has allowed for. */
public final class PolarsNumbers {
  private static final Tree.Named HALF_AWAY = named("mode", "half_away_from_zero");

  private PolarsNumbers() {}

  static Tree arithmetic(Operands call, String method) {
    if (call.op() == Op.ADD && call.scalar(1).equals(new Scalar.Constant(0.0, call.type()))) {
      // Polars 2.2 adds no constant zero, and so would leave -0.0 its sign.
      return when(call.shared(0).call("eq", 0), call.shared(0).call("abs"), call.shared(0));
    }
    return call.type() instanceof DecimalType
        ? Decimals.arithmetic(call)
        : call.get(0).call(method, call.get(1));
  }

  /** Polars 2.2 multiplies by the inverse of a constant divisor, so that 49 / 49 is not 1. */
  public static Tree divide(Tree dividend, Tree divisor, Block block) {
    Tree value = block.share(dividend);
    return value.call("truediv", inEachRow(divisor, value));
  }

  /**
   * The same doubles, wherever another value is not NULL, in a form that Polars cannot take for a
   * constant.
   */
  private static Tree inEachRow(Tree value, Tree other) {
    return value.minus(other.isNull().cast(Dtypes.FLOAT64));
  }

  static Tree remainder(Operands call) {
    if (call.type() instanceof DecimalType) {
      return Decimals.arithmetic(call);
    }
    Tree dividend = call.shared(0);
    Tree divisor = call.shared(1);
    return dividend.minus(dividend.call("truncdiv", divisor).times(divisor));
  }

  /** {@code FLOOR}, {@code CEIL} or {@code TRUNCATE}. */
  static Tree whole(Operands call, String method) {
    return call.type(0).isFloating()
        ? call.get(0).call(method).tryCast(call.dtype())
        : Decimals.whole(call);
  }

  /** For a function that Polars rounds otherwise than the C library does. */
  static Tree inC(Operands call) {
    return call.block()
        .column(Tree.helper("in_c", call.op().name().toLowerCase(Locale.ROOT), call.column(0)));
  }

  static Tree power(Operands call) {
    return call.block().column(Tree.helper("power", call.column(0), call.column(1)));
  }

  static Tree draw(Operands call) {
    List<Tree> columns = IntStream.range(0, call.count()).mapToObj(call::column).toList();
    Tree bits =
        call.type(0).isWhole()
            ? call.block().column(Tree.helper("hashed", columns))
            : call.get(0).call("hash");
    return bits.call("floordiv", 1 << 11).cast(Dtypes.FLOAT64).times(Literals.real(0x1p-53));
  }

  static Tree widen(Operands call) {
    if (call.type(0) instanceof DecimalType decimal && call.type().isFloating()) {
      return Decimals.toDouble(call.get(0), decimal, call.block()).cast(call.dtype());
    }
    // The rows of another branch may hold values that do not fit.
    return call.get(0).tryCast(call.dtype());
  }

  static Tree narrow(Operands call) {
    DataType from = call.type(0);
    DataType to = call.type();
    if (from == DOUBLE && to == FLOAT) {
      Tree narrow = call.shared(0).tryCast(call.dtype());
      return when(narrow.call("is_finite").or(call.shared(0).call("is_finite").not()), narrow);
    }
    if (to.isFloating() || (from.isWhole() && to.isWhole())) {
      return widen(call);
    }
    if (!from.isFloating()) {
      return Decimals.fitted(
          Decimals.unscaled(call.get(0), from), Decimals.scale(from), to, call.block());
    }
    if (!(to instanceof DecimalType decimal)) {
      return call.get(0).call("round", 0, HALF_AWAY).tryCast(call.dtype());
    }
    Tree count =
        call.get(0)
            .cast(Dtypes.FLOAT64)
            .times(Literals.real(Double.parseDouble("1e" + decimal.scale())))
            .call("round", 0, HALF_AWAY)
            .tryCast(Dtypes.INT128);
    return Decimals.fitted(count, decimal.scale(), to, call.block());
  }
}
