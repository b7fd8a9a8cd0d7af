package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Spark's SQL for one measure. Its aggregates take no order, and over a window no {@code DISTINCT}.
 */
final class SparkMeasures {
  /** Spark numbers rows only in a window that has an order. */
  static final String ANY_ORDER = "ORDER BY true";

  private final List<String> arguments;
  private final DataType type;
  private final Dialect.Application application;
  private final Measure measure;

  SparkMeasures(List<String> arguments, DataType type, Dialect.Application application) {
    this.arguments = arguments;
    this.type = type;
    this.application = application;
    measure = application.measure();
  }

  String sql() {
    String value = arguments.isEmpty() ? "1" : arguments.get(0);
    return switch (measure.reducer()) {
      case COUNT ->
          isDistinctWindow() ? cast("size(" + set(value) + ")", type) : of("count", value);
      case SUM -> sum(value);
      case AVERAGE ->
          isDistinctWindow()
              ? "try_divide(" + total(value, DOUBLE) + ", size(" + set(value) + "))"
              : of("avg", cast(value, DOUBLE));
      case MIN -> extreme("min", value);
      case MAX -> extreme("max", value);
      case ALL -> overAll("bool_and", value);
      case ANY -> overAll("bool_or", value);
      case MIN_BY -> overAll("min_by", value, key(1));
      case MAX_BY -> overAll("max_by", value, key(1));
      case COLLECT ->
          SparkSpelling.let("gathered", collected(value), "IF(size(gathered) > 0, gathered, NULL)");
      case QUANTILE ->
          cast(
              "percentile("
                  + distinct()
                  + kept(cast(value, DOUBLE))
                  + ", double("
                  + arguments.get(1)
                  + "))"
                  + over(),
              type);
      case DISCRETE_QUANTILE ->
          SparkSpelling.let(
              "gathered",
              "sort_array("
                  + (measure.distinct() ? set(value) : overAll("collect_list", value))
                  + ")",
              "get(gathered, int(greatest(1, ceil(size(gathered) * CAST("
                  + arguments.get(1)
                  + " AS DECIMAL(18,17))))) - 1)");
      case VARIANCE_SAMPLE -> of("var_samp", value);
      case VARIANCE_POPULATION -> of("var_pop", value);
      case COVARIANCE_SAMPLE -> of("covar_samp", value, arguments.get(1));
      case COVARIANCE_POPULATION -> of("covar_pop", value, arguments.get(1));
      // Spark's own corr raises where one side is constant.
      case CORRELATION ->
          fill(
              "try_divide({0}, sqrt({1}) * sqrt({2}))",
              of("covar_pop", value, arguments.get(1)),
              variance(value, arguments.get(1)),
              variance(arguments.get(1), value));
      case SKEWNESS -> of("skewness", value);
      case KURTOSIS -> of("kurtosis", value);
      case GROUPING -> cast("grouping(" + value + ")", type);
      case FIRST, LAST -> pick(value, measure.reducer() == Reducer.FIRST);
      case NTH -> navigation("nth_value");
      case LAG -> navigation("lag");
      case LEAD -> navigation("lead");
      case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK -> ranking(measure.reducer() + "()");
      case CUMULATIVE_DISTRIBUTION -> ranking("cume_dist()");
      case NTILE -> ranking("ntile(int(least(" + value + ", 2147483647)))");
    };
  }

  private String extreme(String function, String value) {
    return NestedOrder.matters(type)
        ? overAll(function + "_by", value, key(0))
        : overAll(function, value);
  }

  private String key(int argument) {
    return NestedOrder.key(arguments.get(argument), measure.arguments().get(argument).type());
  }

  private boolean isDistinctWindow() {
    return measure.distinct() && application.isWindow();
  }

  private String distinct() {
    return measure.distinct() ? "DISTINCT " : "";
  }

  private String over() {
    return application.over(ANY_ORDER);
  }

  /** NULL in the rows that the filter leaves out. */
  private String kept(String value) {
    return measure.filter().equals(Scalars.TRUE)
        ? value
        : "IF(" + application.render(measure.filter()) + ", " + value + ", NULL)";
  }

  private String of(String function, String... values) {
    return function + "(" + distinct() + keptAll(values) + ")" + over();
  }

  /** For a function to which repeats make no difference. */
  private String overAll(String function, String... values) {
    return function + "(" + keptAll(values) + ")" + over();
  }

  private String keptAll(String... values) {
    return Stream.of(values).map(this::kept).collect(Collectors.joining(", "));
  }

  private String set(String value) {
    return overAll("collect_set", value);
  }

  private String variance(String value, String partner) {
    return of("var_pop", "IF(" + partner + " IS NOT NULL, " + value + ", NULL)");
  }

  private String sum(String value) {
    if (isDistinctWindow()) {
      return total(value, type);
    }
    DataType given = measure.arguments().get(0).type();
    return cast(
        of("sum", given == LONG || given instanceof DecimalType ? cast(value, type) : value), type);
  }

  private String total(String value, DataType sum) {
    return fill(
        "aggregate({0}, {1}, (total, e) -> {2})",
        set(value), cast("NULL", sum), cast("coalesce(total, 0) + e", sum));
  }

  private String ranking(String call) {
    return cast(call + over(), type);
  }

  private String navigation(String function) {
    List<String> values = new ArrayList<>(arguments);
    if (values.size() > 1) {
      values.set(1, "int(least(" + values.get(1) + ", 2147483647))");
    }
    return function
        + "("
        + String.join(", ", values)
        + ")"
        + (measure.ignoreNulls() ? " IGNORE NULLS" : "")
        + over();
  }

  private String pick(String value, boolean first) {
    String row = "named_struct('v', " + value + ")";
    String present =
        measure.ignoreNulls() ? "IF(" + value + " IS NOT NULL, " + row + ", NULL)" : row;
    List<SortKey> order = measure.order();
    if (order.isEmpty()) {
      return "(" + (first ? "first(" : "last(") + kept(present) + ", true)" + over() + ").v";
    }
    if (order.stream().map(SortKey::descending).distinct().count() > 1) {
      String values = collected(value);
      return "try_element_at("
          + (measure.ignoreNulls() ? "array_compact(" + values + ")" : values)
          + (first ? ", 1)" : ", -1)");
    }
    String place =
        order.stream().map(this::rank).collect(Collectors.joining(", ", "array(struct(", "))[0]"));
    return overAll(
        first == order.get(0).descending() ? "max_by" : "min_by",
        value,
        measure.ignoreNulls() ? "IF(" + value + " IS NOT NULL, " + place + ", NULL)" : place);
  }

  /** A value that is never NULL, and rises or falls with a row's place as its key does. */
  private String rank(SortKey key) {
    String value = application.render(key.symbol());
    return fill(
        "named_struct('n', {0} IS {1}NULL, 'k', {2})",
        value,
        key.nullsFirst() == key.descending() ? "" : "NOT ",
        NestedOrder.key(value, key.symbol().type()));
  }

  /** The values in the measure's order. Each is wrapped, since Spark collects no NULL. */
  private String collected(String value) {
    StringBuilder row = new StringBuilder("named_struct('v', " + value);
    StringBuilder comparison = new StringBuilder("CASE");
    for (int i = 0; i < measure.order().size(); i++) {
      SortKey key = measure.order().get(i);
      row.append(", 'k").append(i).append("', ").append(rank(key));
      comparison.append(
          fill(
              " WHEN a.k{0} {1} b.k{0} THEN -1 WHEN b.k{0} {1} a.k{0} THEN 1",
              Integer.toString(i), key.descending() ? ">" : "<"));
    }
    String wrapped =
        measure.ignoreNulls() ? "IF(" + value + " IS NOT NULL, " + row + "), NULL)" : row + ")";
    String rows = measure.distinct() ? set(wrapped) : overAll("collect_list", wrapped);
    return "("
        + (measure.order().isEmpty()
            ? rows
            : "array_sort(" + rows + ", (a, b) -> " + comparison + " ELSE 0 END)")
        + ").v";
  }
}
