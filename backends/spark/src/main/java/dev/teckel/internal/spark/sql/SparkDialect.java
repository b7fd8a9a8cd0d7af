package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.literal;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.sql.Dialect;
import dev.teckel.internal.plan.sql.Dialect.Template;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Optional;

/** Spark's SQL for constants and for the operators that have no common form. */
public final class SparkDialect implements Dialect {
  /** Writes the query that reads a dataset, as {@link Dialect#scan} describes it. */
  public interface Scans {
    String select(InputTable table, List<Integer> columns, boolean ordinal);
  }

  private final Scans scans;

  public SparkDialect(Scans scans) {
    this.scans = scans;
  }

  @Override
  public String constant(Scalar.Constant constant) {
    Object value = constant.value();
    DataType type = constant.type();
    if (value == null) {
      return cast("NULL", type);
    }
    if (type == STRING || type == VARIANT) {
      return literal(value.toString());
    }
    if (type == BINARY) {
      return "unhex(" + literal(value.toString()) + ")";
    }
    if (value instanceof Boolean) {
      return value.toString();
    }
    if (type.isFloating()) {
      return cast("'" + ((Number) value).doubleValue() + "'", type);
    }
    if (value instanceof Long whole && whole >= 0 && (type == INTEGER || type == LONG)) {
      return whole + (type == LONG ? "L" : "");
    }
    if (value instanceof LocalDate date) {
      return "date_from_unix_date(" + date.toEpochDay() + ")";
    }
    if (value instanceof Number number) {
      return cast("'" + new BigDecimal(number.toString()).toPlainString() + "'", type);
    }
    Instant instant =
        value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
    return cast(
        "timestamp_micros("
            + (instant.getEpochSecond() * Times.SECOND
                + instant.getLong(ChronoField.MICRO_OF_SECOND))
            + "L)",
        type);
  }

  @Override
  public Template template(Scalar.Call call) {
    return SparkPrimitives.of(call);
  }

  @Override
  public String lambda(List<String> parameters, String body) {
    return "(" + String.join(", ", parameters) + ") -> " + body;
  }

  @Override
  public String position(String variable) {
    return "(" + variable + " + 1L)";
  }

  @Override
  public String let(String variable, String value, String body) {
    return SparkSpelling.let(variable, value, body);
  }

  @Override
  public String raise(String message, DataType type) {
    return cast("raise_error(" + message + ")", type);
  }

  /**
   * Spark moves nothing that it takes for nondeterministic, and takes none in a join's condition or
   * an aggregate.
   */
  @Override
  public String raiseInPlace(String message, DataType type) {
    return raise("concat(" + message + ", space(-spark_partition_id()))", type);
  }

  @Override
  public String measure(
      Reducer reducer, List<String> arguments, DataType type, Application application) {
    return new SparkMeasures(arguments, type, application).sql();
  }

  /** Spark takes only an {@code INT} as a number of rows, and widens one for a range. */
  @Override
  public String offset(Scalar.Constant offset) {
    if (offset.type() == MONTH_INTERVAL) {
      return "INTERVAL '" + offset.value() + "' MONTH";
    }
    return offset.value() instanceof Long whole ? whole.toString() : constant(offset);
  }

  @Override
  public String sortKey(String value, DataType type) {
    return NestedOrder.key(value, type);
  }

  @Override
  public boolean hasAsOfJoin() {
    return false;
  }

  @Override
  public Optional<String> rowNumber(String orderBy) {
    return Optional.of(
        cast(
            "row_number() OVER (" + (orderBy.isEmpty() ? SparkMeasures.ANY_ORDER : orderBy) + ")",
            LONG));
  }

  @Override
  public long largestLimit() {
    return Integer.MAX_VALUE;
  }

  @Override
  public String scan(InputTable table, List<Integer> columns, boolean ordinal) {
    return scans.select(table, columns, ordinal);
  }

  @Override
  public List<String> unnest(String array, String element, Optional<String> position) {
    return List.of(
        position
            .map(
                name ->
                    fill(
                        "inline(transform({0}, (e, i) -> named_struct('e', e, 'i', i + 1L))) AS ({1}, {2})",
                        array, element, name))
            .orElse("explode(" + array + ") AS " + element));
  }

  @Override
  public String rawSql(Plan.RawSql node, List<String> views) {
    return UserSql.render(node, views);
  }
}
