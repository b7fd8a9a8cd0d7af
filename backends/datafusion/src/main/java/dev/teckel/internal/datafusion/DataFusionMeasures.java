package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.BYTE;
import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * DataFusion's SQL for one measure. Where its own function is missing or inexact, the values are
 * gathered in an array.
 */
final class DataFusionMeasures {
  /** Sums of decimals with more digits could wrap in 128 bits. */
  private static final int SAFE_DIGITS = 26;

  private final List<String> arguments;
  private final DataType type;
  private final Dialect.Application application;
  private final Measure measure;

  DataFusionMeasures(List<String> arguments, DataType type, Dialect.Application application) {
    this.arguments = arguments;
    this.type = type;
    this.application = application;
    measure = application.measure();
  }

  String sql() {
    String value = arguments.isEmpty() ? "1" : arguments.get(0);
    DataFusionStatistics statistics = new DataFusionStatistics(this, application);
    String sql =
        switch (measure.reducer()) {
          case COUNT -> count(value);
          case SUM -> sum(value, type);
          case AVERAGE -> average(value);
          case MIN -> extreme("min", value, "Infinity");
          case MAX -> extreme("max", value, "-Infinity");
          case ALL -> "(" + over("min", DataFusionSpelling.cast(value, BYTE), "") + " = 1)";
          case ANY -> "(" + over("max", DataFusionSpelling.cast(value, BYTE), "") + " = 1)";
          case MIN_BY -> by(value, 1, false);
          case MAX_BY -> by(value, 1, true);
          case COLLECT -> collected(value);
          case QUANTILE -> statistics.quantile(value, arguments.get(1));
          case DISCRETE_QUANTILE -> statistics.discreteQuantile(value, arguments.get(1));
          case VARIANCE_SAMPLE -> statistics.sampleVariance(value);
          case VARIANCE_POPULATION -> statistics.populationVariance(value);
          case COVARIANCE_SAMPLE, COVARIANCE_POPULATION, CORRELATION ->
              statistics.paired(value, arguments.get(1));
          case SKEWNESS -> statistics.skewness(value);
          case KURTOSIS -> statistics.kurtosis(value);
          case GROUPING -> "grouping(" + value + ")";
          case FIRST -> pick("first_value", value);
          case LAST -> pick("last_value", value);
          case NTH -> navigation("nth_value", value + ", " + arguments.get(1));
          case LAG -> shifted("lag", value);
          case LEAD -> shifted("lead", value);
          case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, NTILE ->
              navigation(
                  measure.reducer().name().toLowerCase(Locale.ROOT), String.join(", ", arguments));
          case CUMULATIVE_DISTRIBUTION -> navigation("cume_dist", "");
        };
    if (type.isFloating()) {
      return DataFusionSpelling.oneNan(sql, type);
    }
    return measure.reducer() == Reducer.SUM
        ? DataFusionNumbers.tryCast(sql, type)
        : DataFusionSpelling.cast(sql, type);
  }

  private DataType given(int argument) {
    return WireTypes.physical(measure.arguments().get(argument).type());
  }

  /** A frame that slides takes values out again, which leaves their rounding and any NaN behind. */
  boolean isGathered() {
    return measure.distinct() || application.slides();
  }

  String of(String function, String values) {
    return over(function, (measure.distinct() ? "DISTINCT " : "") + values, "");
  }

  /** Over the measure's rows for which a further condition, if any, is true. */
  String over(String function, String inside, String condition) {
    List<String> conditions = new ArrayList<>();
    if (!measure.filter().equals(Scalars.TRUE)) {
      conditions.add(application.render(measure.filter()));
    }
    if (!condition.isEmpty()) {
      conditions.add(condition);
    }
    return function
        + "("
        + inside
        + ")"
        + (conditions.isEmpty() ? "" : " FILTER (WHERE " + String.join(" AND ", conditions) + ")")
        + application.over("");
  }

  private String count(String value) {
    if (arguments.size() > 1) {
      throw new IllegalStateException("a count has one argument");
    }
    return measure.distinct()
            && (application.isWindow() || given(0).isFloating() || TypeTrees.isNested(given(0)))
        ? "coalesce(array_length(" + gathered(value) + "), 0)"
        : of("count", value);
  }

  /** Exact numbers are added up exactly, so that only the quotient is rounded. */
  private String average(String value) {
    if (given(0).isFloating() || (measure.distinct() && application.isWindow())) {
      return isGathered() ? "array_avg(" + doubles(value) + ")" : of("avg", value);
    }
    int scale = given(0) instanceof DecimalType decimal ? decimal.scale() : 0;
    return "("
        + DataFusionSpelling.cast(
            sum(value, new DecimalType(DecimalType.MAX_PRECISION, scale)), DOUBLE)
        + " / "
        + DataFusionSpelling.cast(count(value), DOUBLE)
        + ")";
  }

  private String sum(String value, DataType result) {
    if (result.isFloating()) {
      return isGathered() ? "array_sum(" + doubles(value) + ")" : of("sum", value);
    }
    DecimalType total = (DecimalType) result;
    if (measure.distinct() && application.isWindow()) {
      return distinctTotal(value, total);
    }
    boolean wide = given(0) instanceof DecimalType decimal && decimal.precision() > SAFE_DIGITS;
    return of(
        "sum",
        wide
            ? "arrow_cast(" + value + ", 'Decimal256(76, " + total.scale() + ")')"
            : DataFusionSpelling.cast(value, total));
  }

  /**
   * {@code array_sum} adds doubles, so each value is taken apart into pieces of seven digits, which
   * add up exactly.
   */
  private String distinctTotal(String value, DecimalType total) {
    String wide = "'Decimal256(76, 0)'";
    String units =
        "array_transform("
            + gathered(value)
            + ", item -> arrow_cast(replace(arrow_cast(item, 'Utf8'), '.', ''), "
            + wide
            + "))";
    StringJoiner sum = new StringJoiner(" + ");
    for (int digits = 0; digits < DecimalType.MAX_PRECISION; digits += 7) {
      String unit = "arrow_cast('1" + "0".repeat(digits) + "', " + wide + ")";
      String piece =
          "(unit % ("
              + unit
              + " * 10000000) - "
              + (digits == 0 ? "0" : "unit % " + unit)
              + ") / "
              + unit;
      sum.add(
          "arrow_cast(arrow_cast(array_sum(array_transform(units, unit -> arrow_cast(arrow_cast("
              + piece
              + ", 'Int64'), 'Float64'))), 'Int64'), "
              + wide
              + ") * "
              + unit);
    }
    String point = BigDecimal.ONE.movePointLeft(total.scale()).toPlainString();
    return DataFusionSpelling.let(
        "units",
        units,
        "(" + sum + ") * arrow_cast('" + point + "', 'Decimal256(39, " + total.scale() + ")')");
  }

  /** In groups, DataFusion 55 starts from the largest finite number, and loses a NaN. */
  private String extreme(String function, String value, String beyond) {
    if (TypeTrees.isNested(given(0))) {
      return by(value, 0, function.equals("max"));
    }
    if (!type.isFloating() || application.isWindow()) {
      return over(function, value, "");
    }
    String nan = "isnan(" + value + ")";
    String limit = DataFusionSpelling.cast("'" + beyond + "'", type);
    return "CASE WHEN "
        + over(function.equals("max") ? "bool_or" : "bool_and", nan, "")
        + " THEN "
        + DataFusionSpelling.cast("'NaN'", type)
        + " WHEN "
        + over("bool_and", value + " = " + limit, "NOT " + nan)
        + " THEN "
        + limit
        + " ELSE "
        + over(function, value, "NOT " + nan)
        + " END";
  }

  private String by(String value, int argument, boolean greatest) {
    String key = DataFusionSpelling.key(arguments.get(argument), given(argument));
    String present = arguments.get(argument) + " IS NOT NULL";
    if (!application.isWindow()) {
      return over("first_value", value + " ORDER BY " + key + (greatest ? " DESC" : ""), present);
    }
    String keys = over("array_agg", key, present);
    return "array_element("
        + over("array_agg", value, present)
        + ", arrow_cast(array_position("
        + keys
        + ", array_element(array_sort("
        + keys
        + "), "
        + (greatest ? -1 : 1)
        + ")), 'Int64'))";
  }

  private String collected(String value) {
    String all =
        over(
            "array_agg",
            value + application.order(),
            measure.ignoreNulls() ? value + " IS NOT NULL" : "");
    return "CASE WHEN array_length("
        + all
        + ") > 0 THEN "
        + (measure.distinct() ? "array_distinct(" + all + ")" : all)
        + " END";
  }

  /** The values that are not NULL. */
  private String gathered(String value) {
    String all =
        over(
            "array_agg",
            given(0).isFloating() ? DataFusionSpelling.key(value, given(0)) : value,
            value + " IS NOT NULL");
    return measure.distinct() ? "array_distinct(" + all + ")" : all;
  }

  String doubles(String value) {
    return DataFusionSpelling.cast(gathered(value), new ArrayType(DOUBLE));
  }

  private String pick(String function, String value) {
    String present = measure.ignoreNulls() ? value + " IS NOT NULL" : "";
    if (!application.isWindow()) {
      return over(function, value + application.order(), present);
    }
    if (measure.filter().equals(Scalars.TRUE)) {
      return navigation(function, value);
    }
    String kept =
        "CASE WHEN "
            + application.render(measure.filter())
            + (present.isEmpty() ? "" : " AND " + present)
            + " THEN make_array("
            + value
            + ") END";
    return "array_element("
        + function
        + "("
        + kept
        + ") IGNORE NULLS"
        + application.over("")
        + ", 1)";
  }

  private String navigation(String function, String values) {
    return function
        + "("
        + values
        + ")"
        + (measure.ignoreNulls() ? " IGNORE NULLS" : "")
        + application.over("");
  }

  /** DataFusion takes only a constant for the default. */
  private String shifted(String function, String value) {
    String distance = arguments.size() > 1 ? ", " + arguments.get(1) : "";
    String shifted = navigation(function, value + distance);
    if (arguments.size() < 3 || Scalars.isNull(measure.arguments().get(2)).equals(Scalars.TRUE)) {
      return shifted;
    }
    return "CASE WHEN "
        + (measure.ignoreNulls() ? shifted : navigation(function, value + " IS NULL" + distance))
        + " IS NULL THEN "
        + arguments.get(2)
        + " ELSE "
        + shifted
        + " END";
  }
}
