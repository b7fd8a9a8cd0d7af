package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.model.type.ArrayType;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * DataFusion's SQL for quantiles, moments and correlations, most of them from an array of values.
 */
final class DataFusionStatistics {
  private final DataFusionMeasures rows;
  private final Dialect.Application application;

  DataFusionStatistics(DataFusionMeasures rows, Dialect.Application application) {
    this.rows = rows;
    this.application = application;
  }

  String sampleVariance(String value) {
    return rows.isGathered()
        ? moments(value, "CASE WHEN n > 1 THEN " + moment(2) + " * n / (n - 1) END")
        : rows.of("var_samp", value);
  }

  String populationVariance(String value) {
    return rows.isGathered() ? moments(value, moment(2)) : rows.of("var_pop", value);
  }

  String skewness(String value) {
    return moments(
        value,
        "CASE WHEN %1$s > 0 THEN %2$s / power(%1$s, 1.5e0) END".formatted(moment(2), moment(3)));
  }

  String kurtosis(String value) {
    return moments(
        value,
        "CASE WHEN %1$s > 0 THEN %2$s / power(%1$s, 2e0) - 3 END".formatted(moment(2), moment(4)));
  }

  String discreteQuantile(String value, String fraction) {
    return sorted(
        value,
        "array_element(sorted, greatest(1, arrow_cast(ceil(arrow_cast(array_length(sorted), 'Decimal128(19, 0)') * arrow_cast("
            + fraction
            + ", 'Decimal128(18, 17)')), 'Int64')))");
  }

  private String sorted(String value, String body) {
    return DataFusionSpelling.let("sorted", "array_sort(" + rows.doubles(value) + ")", body);
  }

  String quantile(String value, String fraction) {
    String place = "(arrow_cast(array_length(sorted), 'Float64') - 1) * " + fraction;
    String below = "array_element(sorted, arrow_cast(floor(" + place + "), 'Int64') + 1)";
    String above = "array_element(sorted, arrow_cast(ceil(" + place + "), 'Int64') + 1)";
    String part = "(" + place + " - floor(" + place + "))";
    return sorted(
        value,
        "CASE WHEN "
            + part
            + " = 0 THEN "
            + below
            + " ELSE "
            + below
            + " * (1 - "
            + part
            + ") + "
            + above
            + " * "
            + part
            + " END");
  }

  /**
   * A body that has the number of values as {@code n}, and their distances from the mean as {@code
   * away}.
   */
  private String moments(String value, String body) {
    return DataFusionSpelling.let(
        "away",
        fromMean(rows.doubles(value)),
        DataFusionSpelling.let("n", "arrow_cast(array_length(away), 'Float64')", body));
  }

  private static String fromMean(String doubles) {
    return DataFusionSpelling.let(
        "items",
        doubles,
        DataFusionSpelling.let(
            "mean",
            "CASE WHEN array_min(items) = array_max(items) THEN array_min(items) ELSE array_avg(items) END",
            "array_transform(items, item -> item - mean)"));
  }

  private static String moment(int power) {
    return DataFusionSpelling.oneNan(
        "array_avg(array_transform(away, step -> "
            + String.join(" * ", Collections.nCopies(power, "step"))
            + "))",
        DOUBLE);
  }

  /** A covariance or correlation. */
  String paired(String x, String y) {
    boolean sample = application.measure().reducer() == Reducer.COVARIANCE_SAMPLE;
    boolean correlation = application.measure().reducer() == Reducer.CORRELATION;
    if (!application.slides()) {
      return correlation
          ? correlation(x, y)
          : rows.of(sample ? "covar_samp" : "covar_pop", x + ", " + y);
    }
    String both = x + " IS NOT NULL AND " + y + " IS NOT NULL";
    String pairs =
        Stream.of(x, y)
            .map(value -> rows.over("array_agg", value, both))
            .map(values -> fromMean(DataFusionSpelling.cast(values, new ArrayType(DOUBLE))))
            .collect(Collectors.joining(", ", "arrays_zip(", ")"));
    String n = "arrow_cast(array_length(pairs), 'Float64')";
    String result = product(1, 2);
    if (correlation) {
      result += " / nullif(sqrt(" + product(1, 1) + ") * sqrt(" + product(2, 2) + "), 0e0)";
    } else if (sample) {
      result += " * " + n + " / nullif(" + n + " - 1, 0e0)";
    }
    return DataFusionSpelling.let("pairs", pairs, result);
  }

  /** The mean product of two fields of {@code pairs}. */
  private static String product(int one, int other) {
    return DataFusionSpelling.oneNan(
        "array_avg(array_transform(pairs, pair -> get_field(pair, '%s') * get_field(pair, '%s')))"
            .formatted(one, other),
        DOUBLE);
  }

  private String correlation(String x, String y) {
    String spread =
        "sqrt(abs("
            + rows.over("var_pop", x, y + " IS NOT NULL")
            + ")) * sqrt(abs("
            + rows.over("var_pop", y, x + " IS NOT NULL")
            + "))";
    return "(" + rows.over("covar_pop", x + ", " + y, "") + " / nullif(" + spread + ", 0e0))";
  }
}
