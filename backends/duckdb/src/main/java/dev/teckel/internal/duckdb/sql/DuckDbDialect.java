package dev.teckel.internal.duckdb.sql;

import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.read.DuckDbInputs;
import dev.teckel.internal.duckdb.read.NativeTypes;
import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.model.type.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DuckDB's SQL for constants, measures and the operators that have no common form. */
public final class DuckDbDialect implements Dialect {
  private static final String HUGE = "1e70";

  private final Predicate<InputTable> isJoined;
  private final NumberedScans numbered;
  private final Runnable checkCancelled;

  /** A dialect that tells DuckDB the size of certain inputs, and has others stored first. */
  public DuckDbDialect(
      Predicate<InputTable> isJoined, NumberedScans numbered, Runnable checkCancelled) {
    this.checkCancelled = checkCancelled;
    this.numbered = numbered;
    this.isJoined = isJoined;
  }

  @Override
  public String constant(Scalar.Constant constant) {
    checkCancelled.run();
    Object value = constant.value();
    DataType type = constant.type();
    if (value == null) {
      return cast("NULL", type);
    }
    if (value instanceof Boolean || type == INTEGER) {
      return value instanceof Long whole && whole < 0
          ? cast("'" + value + "'", type)
          : value.toString();
    }
    if (type == STRING || type == VARIANT) {
      return SqlQuoting.string(value.toString());
    }
    if (type == BINARY) {
      return "unhex(" + SqlQuoting.string(value.toString()) + ")";
    }
    if (type.isFloating()) {
      return "'" + ((Number) value).doubleValue() + "'::" + PhysicalTypes.of(type);
    }
    if (value instanceof Long whole) {
      return whole < 0 ? cast("'" + whole + "'", type) : whole + "::" + PhysicalTypes.of(type);
    }
    if (value instanceof BigDecimal exact) {
      return cast("'" + exact.toPlainString() + "'", type);
    }
    return moment(
        value instanceof LocalDate date
            ? date.atStartOfDay()
            : value instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : (LocalDateTime) value,
        type);
  }

  private static String moment(LocalDateTime moment, DataType type) {
    if (moment.getYear() < 1 || moment.getYear() > 9999) {
      long micros = ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), moment);
      return type == TIMESTAMP
          ? "make_timestamptz(" + micros + ")"
          : cast("make_timestamp(" + micros + ")", type);
    }
    return PhysicalTypes.of(type)
        + " '"
        + (type == DATE
            ? moment.toLocalDate()
            : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment))
        + (type == TIMESTAMP ? "Z'" : "'");
  }

  static String cast(String sql, DataType type) {
    return "CAST(" + sql + " AS " + PhysicalTypes.of(type) + ")";
  }

  @Override
  public Template template(Scalar.Call call) {
    checkCancelled.run();
    return Templates.of(call);
  }

  @Override
  public String lambda(List<String> parameters, String body) {
    return "lambda " + String.join(", ", parameters) + ": " + body;
  }

  @Override
  public String let(String variable, String value, String body) {
    return "invoke(lambda " + variable + ": " + body + ", " + value + ")";
  }

  /**
   * DuckDB takes {@code error} for volatile, so it neither folds it nor moves a projection that
   * holds it.
   */
  @Override
  public String raise(String message, DataType type) {
    // The driver garbles and cuts short a message that holds a character beyond U+FFFF.
    return cast("error(hex(" + message + "))", type);
  }

  @Override
  public String measure(
      Reducer reducer, List<String> arguments, DataType type, Application application) {
    UnaryOperator<String> of = function -> application.apply(function, arguments);
    return switch (reducer) {
      case COUNT -> application.apply("count", arguments.isEmpty() ? List.of("*") : arguments);
      // A sum of whole numbers is a HUGEINT. The plan narrows it at once, which from a
      // DECIMAL(38,0) would take thirty times as long.
      case SUM -> of.apply("sum");
      case AVERAGE -> of.apply("avg");
      case MIN, MAX, LAG, LEAD, ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, NTILE ->
          of.apply(reducer.name().toLowerCase(Locale.ROOT));
      case ALL -> of.apply("bool_and");
      case ANY -> of.apply("bool_or");
      case MIN_BY -> of.apply("arg_min_null");
      case MAX_BY -> of.apply("arg_max_null");
      case COLLECT -> of.apply("list");
      case QUANTILE -> of.apply("quantile_cont");
      case DISCRETE_QUANTILE -> of.apply("quantile_disc");
      case VARIANCE_SAMPLE -> of.apply("var_samp");
      case VARIANCE_POPULATION -> of.apply("var_pop");
      case COVARIANCE_SAMPLE -> of.apply("covar_samp");
      case COVARIANCE_POPULATION -> of.apply("covar_pop");
      case CORRELATION ->
          unlessNan(
              "isnan(" + of.apply("covar_pop") + ")",
              "nullif(" + of.apply("corr") + ", 'NaN'::DOUBLE)");
      // DuckDB corrects skewness for a sample, and has none for two values.
      case SKEWNESS -> {
        String n = cast(of.apply("count"), DOUBLE);
        yield unlessNan(
            overflows(arguments.get(0), application),
            "CASE WHEN "
                + of.apply("var_pop")
                + " > 0 THEN coalesce("
                + application.apply("skewness", moderate(arguments.get(0)))
                + " * ("
                + n
                + " - 2) / sqrt("
                + n
                + " * ("
                + n
                + " - 1)), 0) END");
      }
      case KURTOSIS ->
          unlessNan(
              overflows(arguments.get(0), application),
              application.apply("kurtosis_pop", moderate(arguments.get(0))));
      case GROUPING -> cast("GROUPING(" + arguments.get(0) + ")", type);
      case FIRST -> of.apply(application.isWindow() ? "first_value" : "first");
      case LAST -> of.apply(application.isWindow() ? "last_value" : "last");
      case NTH -> of.apply("nth_value");
      case CUMULATIVE_DISTRIBUTION -> of.apply("cume_dist");
    };
  }

  /** DuckDB 2.0 raises where a fourth power is no finite double, so it is given no such value. */
  private static List<String> moderate(String value) {
    return List.of("CASE WHEN abs(" + value + ") < " + HUGE + " THEN " + value + " END");
  }

  private static String overflows(String value, Application application) {
    return application.apply("max", List.of("abs(" + value + ")")) + " >= " + HUGE;
  }

  private static String unlessNan(String condition, String statistic) {
    return "CASE WHEN " + condition + " THEN 'NaN'::DOUBLE ELSE " + statistic + " END";
  }

  @Override
  public String offset(Scalar.Constant offset) {
    return offset.type() == MONTH_INTERVAL
        ? "to_months(" + constant(offset) + ")"
        : constant(offset);
  }

  @Override
  public String scan(InputTable table, List<Integer> columns, boolean ordinal) {
    Dataset dataset = ScannedFiles.of(table);
    Optional<String> stored = ordinal ? numbered.select(dataset, columns) : Optional.empty();
    return stored.orElseGet(
        () ->
            DuckDbInputs.select(dataset, columns, ordinal)
                + (isJoined.test(table) ? DuckDbInputs.sizeHint(dataset, columns, ordinal) : ""));
  }

  @Override
  public List<String> unnest(String array, String element, Optional<String> position) {
    return Stream.concat(
            Stream.of("unnest(" + array + ") AS " + element),
            position.map(name -> "unnest(range(1, len(" + array + ") + 1)) AS " + name).stream())
        .toList();
  }

  @Override
  public String rawSql(Plan.RawSql node, List<String> views) {
    List<String> definitions = new ArrayList<>();
    for (int i = 0; i < views.size(); i++) {
      Plan.View view = node.views().get(i);
      definitions.add(
          DuckDbUserQueries.view(
              view.name(),
              view.columnNames(),
              view.query().columns().stream().map(Symbol::type).toList(),
              views.get(i)));
    }
    List<String> names = IntStream.range(0, node.outputs().size()).mapToObj(i -> "r" + i).toList();
    String items =
        IntStream.range(0, names.size())
            .mapToObj(
                i -> NativeTypes.conform(names.get(i), node.engineTypes().get(i)) + " AS c" + i)
            .collect(Collectors.joining(", "));
    return "SELECT "
        + items
        + " FROM ("
        + DuckDbUserQueries.over(definitions, node.text())
        + ") result("
        + String.join(", ", names)
        + ")";
  }
}
