package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.quality.Bounds;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests numbers against {@link Bounds}, in an expression or in Java, and puts bounds into words.
 */
final class Ranges {
  private Ranges() {}

  static Expr test(Bounds bounds, Expr value, ExprBuilder make) {
    List<Expr> ends = new ArrayList<>();
    Expr.Binary.Operator above =
        bounds.strictMin() ? Expr.Binary.Operator.GREATER : Expr.Binary.Operator.GREATER_OR_EQUAL;
    Expr.Binary.Operator below =
        bounds.strictMax() ? Expr.Binary.Operator.LESS : Expr.Binary.Operator.LESS_OR_EQUAL;
    bounds.min().ifPresent(min -> ends.add(make.compare(value, above, make.number(min))));
    bounds.max().ifPresent(max -> ends.add(make.compare(value, below, make.number(max))));
    return make.all(ends);
  }

  /** Whether a value is a number within the bounds, which NULL and NaN are not. */
  static boolean contains(Bounds bounds, @Nullable Object value) {
    if (!(value instanceof Number number) || Double.isNaN(number.doubleValue())) {
      return false;
    }
    return bounds
            .min()
            .map(min -> compare(number, min) >= (bounds.strictMin() ? 1 : 0))
            .orElse(true)
        && bounds
            .max()
            .map(max -> compare(number, max) <= (bounds.strictMax() ? -1 : 0))
            .orElse(true);
  }

  private static int compare(Number value, BigDecimal bound) {
    if (Double.isInfinite(value.doubleValue())) {
      return value.doubleValue() > 0 ? 1 : -1;
    }
    return new BigDecimal(value.toString()).compareTo(bound);
  }

  static String describe(Bounds bounds) {
    if (bounds.min().isPresent()
        && bounds.max().isPresent()
        && !bounds.strictMin()
        && !bounds.strictMax()) {
      return "between " + bounds.min().get() + " and " + bounds.max().get();
    }
    List<String> ends = new ArrayList<>();
    bounds.min().ifPresent(min -> ends.add((bounds.strictMin() ? "above " : "at least ") + min));
    bounds.max().ifPresent(max -> ends.add((bounds.strictMax() ? "below " : "at most ") + max));
    return ends.isEmpty() ? "any number" : String.join(" and ", ends);
  }

  /** A fraction as a percentage. It is rounded down, so that "100%" means every row. */
  static String percent(double fraction) {
    return BigDecimal.valueOf(fraction)
            .movePointRight(2)
            .setScale(4, RoundingMode.DOWN)
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }
}
