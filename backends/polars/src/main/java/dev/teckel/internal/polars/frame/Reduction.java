package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Literals;
import dev.teckel.internal.polars.scalar.Orders;
import dev.teckel.internal.polars.scalar.PolarsNested;
import dev.teckel.internal.polars.scalar.PolarsNumbers;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** One measure of a group of rows, put together from plain aggregates that Polars can stream. */
final class Reduction {
  /** From here on a fourth power is no finite double, and the shape of the values is NaN. */
  private static final double HUGE = 1e70;

  private final Measure measure;
  private final DataType type;
  private final Block before;
  private final UnaryOperator<Tree> perGroup;
  private final Block after;

  /**
   * Prepares a measure.
   *
   * @param before the rows
   * @param perGroup gives the column that holds an aggregate of each group
   * @param after where those columns are
   */
  Reduction(
      Measure measure, DataType type, Block before, UnaryOperator<Tree> perGroup, Block after) {
    this.measure = measure;
    this.type = type;
    this.before = before;
    this.perGroup = perGroup;
    this.after = after;
  }

  Tree result() {
    return switch (measure.reducer()) {
      case COUNT -> count();
      case SUM -> sums().total(type);
      case AVERAGE -> sums().mean();
      case MIN, ALL -> extreme(false);
      case MAX, ANY -> extreme(true);
      case MIN_BY -> extremeBy(false);
      case MAX_BY -> extremeBy(true);
      case FIRST -> perGroup.apply(sequence().call("first"));
      case LAST -> perGroup.apply(sequence().call("last"));
      case COLLECT -> collect();
      case QUANTILE -> quantile("linear");
      case DISCRETE_QUANTILE -> quantile("equiprobable");
      case VARIANCE_SAMPLE -> perGroup.apply(values().call("var", 1));
      case VARIANCE_POPULATION -> perGroup.apply(values().call("var", 0));
      case COVARIANCE_SAMPLE -> covariance(pairs(), 1);
      case COVARIANCE_POPULATION -> covariance(pairs(), 0);
      case CORRELATION -> correlation();
      case SKEWNESS -> shape("skew");
      case KURTOSIS -> shape("kurtosis");
      case GROUPING,
          NTH,
          LAG,
          LEAD,
          ROW_NUMBER,
          RANK,
          DENSE_RANK,
          PERCENT_RANK,
          CUMULATIVE_DISTRIBUTION,
          NTILE ->
          throw new IllegalStateException(measure.reducer() + " is no aggregate");
    };
  }

  private Scalar argument(int index) {
    return measure.arguments().get(index);
  }

  /**
   * The first argument, or for a count of rows any value, and NULL where the filter is not true.
   */
  static Scalar filtered(Measure measure) {
    return Scalars.when(
        measure.filter(),
        measure.arguments().isEmpty() ? Scalars.TRUE : measure.arguments().get(0));
  }

  /** The values for a reducer that skips NULLs and knows no order. */
  private Tree values() {
    Tree values = before.column(filtered(measure));
    return measure.distinct() ? values.call("unique") : values;
  }

  private Tree count() {
    Tree count;
    if (measure.arguments().isEmpty() && measure.filter().equals(Scalars.TRUE)) {
      count = perGroup.apply(pl("len"));
    } else if (measure.distinct()) {
      Tree values = before.column(filtered(measure));
      Tree nulls = perGroup.apply(values.call("null_count")).call("clip", 0, 1);
      count = perGroup.apply(values.call("n_unique")).minus(nulls);
    } else {
      count = perGroup.apply(values().call("count"));
    }
    return count.cast(Dtypes.INT64);
  }

  private Sums sums() {
    Tree values = values();
    // Polars streams the sum of a column, and distinct values are known only within their group.
    return new Sums(
        values,
        argument(0).type(),
        perGroup.apply(values.call("count")),
        (addends, unused) ->
            perGroup.apply((measure.distinct() ? addends : before.column(addends)).call("sum")),
        after);
  }

  private Tree extreme(boolean greatest) {
    Tree values = before.column(filtered(measure));
    return Dtypes.isNested(type)
        ? at(values, values, type, greatest)
        : perGroup.apply(values.call(!greatest ? "min" : type.isFloating() ? "nan_max" : "max"));
  }

  private Tree extremeBy(boolean greatest) {
    Tree key = before.column(Scalars.when(measure.filter(), argument(1)));
    return at(before.column(argument(0)), key, argument(1).type(), greatest);
  }

  /** The value in the first row with the least or greatest key, unless all keys are NULL. */
  private Tree at(Tree value, Tree key, DataType keyType, boolean greatest) {
    Tree ordered =
        value.call(
            "sort_by",
            before.column(Orders.key(key, keyType)),
            named("descending", greatest),
            named("nulls_last", true),
            named("maintain_order", true));
    return when(
        perGroup.apply(key.call("count")).call("gt", 0), perGroup.apply(ordered.call("first")));
  }

  /** The values for a reducer that keeps their order, and may keep NULLs. */
  private Tree sequence() {
    Tree values = inOrder(before.column(argument(0)));
    Scalar wanted =
        Scalars.and(
            measure.filter(),
            measure.ignoreNulls() ? Scalars.isNotNull(argument(0)) : Scalars.TRUE);
    if (!wanted.equals(Scalars.TRUE)) {
      values = values.call("filter", inOrder(before.column(wanted)));
    }
    return measure.distinct() ? values.call("unique", named("maintain_order", true)) : values;
  }

  private Tree inOrder(Tree column) {
    return measure.order().isEmpty()
        ? column
        : Orders.sorted(column, "sort_by", measure.order(), before);
  }

  private Tree collect() {
    Tree list = perGroup.apply(sequence().call("implode"));
    return when(list.call("list.len").call("gt", 0), list);
  }

  private Tree quantile(String interpolation) {
    double fraction =
        ((Number) Objects.requireNonNull(((Scalar.Constant) argument(1)).value())).doubleValue();
    return perGroup.apply(
        values().call("quantile", helper("real", Double.toString(fraction)), interpolation));
  }

  /** Both arguments, of the rows that hold both. */
  private List<Tree> pairs() {
    Scalar wanted = Scalars.and(measure.filter(), Scalars.allPresent(measure.arguments()));
    List<Tree> both =
        measure.arguments().stream()
            .map(value -> before.column(Scalars.when(wanted, value)))
            .toList();
    Tree first = PolarsNested.struct(both).call("is_first_distinct");
    return both.stream()
        .map(side -> measure.distinct() ? side.call("filter", first) : side)
        .toList();
  }

  private Tree covariance(List<Tree> pairs, int lostDegrees) {
    Tree count = perGroup.apply(pairs.get(0).call("count")).cast(Dtypes.FLOAT64);
    Tree products = perGroup.apply(centred(pairs.get(0)).times(centred(pairs.get(1))).call("sum"));
    return when(
        count.call("gt", lostDegrees),
        PolarsNumbers.divide(products, count.minus(lostDegrees), after));
  }

  private static Tree centred(Tree values) {
    return values.minus(values.call("mean"));
  }

  /** Whether the values are not all the same, which their rounded variance does not tell. */
  private Tree varies(Tree values) {
    return perGroup.apply(values.call("min")).call("lt", perGroup.apply(values.call("max")));
  }

  private Tree correlation() {
    List<Tree> pairs = pairs();
    Tree covariance = after.share(covariance(pairs, 0));
    Tree spread =
        perGroup
            .apply(pairs.get(0).call("std", 0))
            .times(perGroup.apply(pairs.get(1).call("std", 0)));
    Tree coefficient =
        PolarsNumbers.divide(covariance, spread, after).call("fill_nan", (Object) null);
    return when(
        covariance.call("is_nan"),
        covariance,
        when(varies(pairs.get(0)).and(varies(pairs.get(1))), coefficient));
  }

  private Tree shape(String method) {
    Tree values = values();
    return when(
        perGroup.apply(values.call("abs").call("nan_max")).call("ge", Literals.real(HUGE)),
        Literals.real(Double.NaN),
        when(varies(values), perGroup.apply(values.call(method))));
  }
}
