package dev.teckel.internal.iceberg.table;

import dev.teckel.spi.Condition;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/** Conditions as Iceberg's expressions, by which it rules out partitions and files. */
public final class Filters {
  private final Function<String, Optional<Types.NestedField>> columns;

  /** What stands for a test that Iceberg would not make as Teckel does. */
  private final Expression otherwise;

  private Filters(Function<String, Optional<Types.NestedField>> columns, Expression otherwise) {
    this.columns = columns;
    this.otherwise = otherwise;
  }

  /** An expression that is true of at least the rows that meet a condition. */
  public static Expression atLeast(
      Condition condition, Function<String, Optional<Types.NestedField>> columns) {
    return new Filters(columns, Expressions.alwaysTrue()).of(condition);
  }

  /** One that is true of no others. */
  public static Expression atMost(
      Condition condition, Function<String, Optional<Types.NestedField>> columns) {
    return new Filters(columns, Expressions.alwaysFalse()).of(condition);
  }

  /**
   * {@code truncate} wraps the least numbers of a type around, into a partition above all others.
   * This is true of that partition.
   */
  public static Expression wrapped(PartitionSpec spec, Schema schema) {
    Expression any = Expressions.alwaysFalse();
    for (PartitionField field : spec.fields()) {
      Types.NestedField source = schema.asStruct().field(field.sourceId());
      if (source != null && field.transform().toString().startsWith("truncate")) {
        if (source.type() instanceof Types.IntegerType) {
          any = Expressions.or(any, Expressions.equal(source.name(), Integer.MIN_VALUE));
        } else if (source.type() instanceof Types.LongType) {
          any = Expressions.or(any, Expressions.equal(source.name(), Long.MIN_VALUE));
        }
      }
    }
    return any;
  }

  /** Whether a bound may be {@link #wrapped} too, and so rule out the partitions above it. */
  public static boolean mayWrap(Object bound) {
    return bound instanceof Integer small
        ? small < Integer.MIN_VALUE / 2
        : bound instanceof Long large && large < Long.MIN_VALUE / 2;
  }

  private Expression of(Condition condition) {
    if (condition instanceof Condition.All all) {
      return all.parts().stream().map(this::of).reduce(Expressions.alwaysTrue(), Expressions::and);
    }
    if (condition instanceof Condition.Any any) {
      return any.parts().stream().map(this::of).reduce(Expressions.alwaysFalse(), Expressions::or);
    }
    return columns
        .apply(((Condition.OfColumn) condition).column())
        .filter(column -> column.type().isPrimitiveType())
        .flatMap(column -> test(condition, column.name(), column.type()))
        .orElse(otherwise);
  }

  /** To Iceberg, a NULL is less than any value, and so also unequal to it. */
  private static Optional<Expression> test(Condition condition, String name, Type type) {
    if (condition instanceof Condition.IsNull test) {
      return Optional.of(test.negated() ? Expressions.notNull(name) : Expressions.isNull(name));
    }
    if (condition instanceof Condition.In in) {
      List<Object> values =
          in.values().stream().flatMap(value -> value(value, type).stream()).toList();
      return values.size() == in.values().size()
          ? Optional.of(Expressions.in(name, values))
          : Optional.empty();
    }
    Condition.Comparison comparison = (Condition.Comparison) condition;
    Expression.Operation operation =
        switch (comparison.operator()) {
          case LESS -> Expression.Operation.LT;
          case AT_MOST -> Expression.Operation.LT_EQ;
          case NOT_EQUAL -> Expression.Operation.NOT_EQ;
          case AT_LEAST -> Expression.Operation.GT_EQ;
          case GREATER -> Expression.Operation.GT;
        };
    return value(comparison.value(), type)
        .filter(value -> !mayWrap(value))
        .map(
            value ->
                Expressions.and(
                    Expressions.notNull(name), Expressions.predicate(operation, name, value)));
  }

  /**
   * Iceberg orders NaN, -0.0 and UUIDs otherwise, and keeps the nanoseconds that Teckel may drop.
   */
  private static Optional<Object> value(Object value, Type type) {
    try {
      return Optional.ofNullable(
          switch (type.typeId()) {
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case INTEGER -> value instanceof Long whole ? (Object) Math.toIntExact(whole) : null;
            case LONG -> value instanceof Long ? value : null;
            case STRING -> value instanceof String ? value : null;
            case DECIMAL ->
                value instanceof BigDecimal number
                    ? number.setScale(((Types.DecimalType) type).scale(), RoundingMode.UNNECESSARY)
                    : null;
            case DATE ->
                value instanceof LocalDate day ? (Object) Math.toIntExact(day.toEpochDay()) : null;
            case TIMESTAMP ->
                micros(
                    value instanceof LocalDateTime wall ? wall.toInstant(ZoneOffset.UTC) : value);
            default -> null;
          });
    } catch (ArithmeticException beyondTheType) {
      return Optional.empty();
    }
  }

  private static @Nullable Long micros(Object value) {
    return value instanceof Instant instant ? DateTimeUtil.microsFromInstant(instant) : null;
  }
}
