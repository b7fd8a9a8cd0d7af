package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.aggregate;
import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Spread, shape and quantiles of a group. */
final class StatisticalFunctions {
  static final List<Definition> ALL =
      List.of(
          aggregate(
              "stddev_samp|stddev|std(expr)",
              "double",
              "Gives the standard deviation of a sample.",
              call -> op(Op.SQRT, DOUBLE, of(call, Reducer.VARIANCE_SAMPLE))),
          aggregate(
              "stddev_pop(expr)",
              "double",
              "Gives the standard deviation of a population.",
              call -> op(Op.SQRT, DOUBLE, of(call, Reducer.VARIANCE_POPULATION))),
          aggregate(
              "var_samp|variance(expr)",
              "double",
              "Gives the variance of a sample.",
              call -> of(call, Reducer.VARIANCE_SAMPLE)),
          aggregate(
              "var_pop(expr)",
              "double",
              "Gives the variance of a population.",
              call -> of(call, Reducer.VARIANCE_POPULATION)),
          aggregate(
              "covar_samp(expr1, expr2)",
              "double",
              "Gives the covariance of a sample, over the rows that hold both values.",
              call -> of(call, Reducer.COVARIANCE_SAMPLE)),
          aggregate(
              "covar_pop(expr1, expr2)",
              "double",
              "Gives the covariance of a population, over the rows that hold both values.",
              call -> of(call, Reducer.COVARIANCE_POPULATION)),
          aggregate(
              "corr(expr1, expr2)",
              "double",
              "Gives Pearson's coefficient, or NULL where one side never varies.",
              call -> of(call, Reducer.CORRELATION)),
          aggregate(
              "skewness(expr)",
              "double",
              "Gives the skewness of a population.",
              call -> of(call, Reducer.SKEWNESS)),
          aggregate(
              "kurtosis(expr)",
              "double",
              "Gives the excess kurtosis of a population.",
              call -> of(call, Reducer.KURTOSIS)),
          aggregate(
              "median(expr)",
              "double",
              "Gives the middle value, or the mean of the two.",
              call -> call.reduce(Reducer.QUANTILE, DOUBLE, call.asDouble(0), real(0.5))),
          aggregate(
              "percentile(expr, p)",
              "double, or an array for an array of fractions",
              "Gives the exact quantile at a fraction from 0 to 1, interpolated.",
              call -> quantile(call, Reducer.QUANTILE)),
          aggregate(
              "percentile_approx|approx_percentile(expr, p, accuracy?)",
              "double, or an array for an array of fractions",
              "Gives a value at or near the quantile.",
              call -> quantile(call, Reducer.DISCRETE_QUANTILE)));

  private StatisticalFunctions() {}

  private static Scalar of(Invocation call, Reducer reducer) {
    return call.reduce(reducer, DOUBLE, call.from(0, call::asDouble).toArray(Scalar[]::new));
  }

  private static Scalar quantile(Invocation call, Reducer reducer) {
    UnaryOperator<Scalar> one =
        fraction ->
            call.reduce(
                reducer,
                DOUBLE,
                call.asDouble(0),
                real(
                    fraction(fraction)
                        .filter(p -> p >= 0 && p <= 1)
                        .orElseThrow(
                            () -> call.needs(1, "a literal from 0 to 1, or an array of them"))));
    if (call.value(1) instanceof Scalar.Call list
        && list.op() == Op.ARRAY
        && !list.arguments().isEmpty()) {
      List<Scalar> quantiles = list.arguments().stream().map(one).toList();
      return when(isNotNull(quantiles.get(0)), array(DOUBLE, quantiles));
    }
    return one.apply(call.value(1));
  }

  private static Optional<Double> fraction(Scalar scalar) {
    return scalar instanceof Scalar.Constant constant && constant.value() instanceof Number number
        ? Optional.of(number.doubleValue())
        : Optional.empty();
  }
}
