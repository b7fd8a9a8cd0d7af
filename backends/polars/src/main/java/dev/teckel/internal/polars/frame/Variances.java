package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.times;

import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import java.util.List;

/** The count, mean and squared deviations of values, in a form that can be merged (Chan, 1979). */
final class Variances {
  private static final List<String> FIELDS = List.of("count", "mean", "squares");

  private Variances() {}

  /** Of one value, or NULL. One that is not finite makes the squares NaN. */
  static Scalar of(Scalar value) {
    return Scalars.let(
        value,
        x ->
            Scalars.when(
                Scalars.isNotNull(x), Composites.struct(FIELDS, List.of(real(1), x, minus(x, x)))));
  }

  static Scalar merged(Scalar a, Scalar b) {
    Scalar count = plus(field(a, 0), field(b, 0));
    Scalar gap = minus(field(b, 1), field(a, 1));
    Scalar step = times(gap, divide(field(b, 0), count));
    Scalar squares = plus(plus(field(a, 2), field(b, 2)), times(times(gap, step), field(a, 0)));
    return Scalars.when(
        Scalars.allPresent(List.of(a, b)),
        Composites.struct(FIELDS, List.of(count, plus(field(a, 1), step), squares)));
  }

  static Scalar variance(Scalar state, int lostDegrees) {
    Scalar degrees = minus(field(state, 0), real(lostDegrees));
    return Scalars.when(less(real(0), degrees), divide(field(state, 2), degrees));
  }
}
