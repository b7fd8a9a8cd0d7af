package dev.teckel.spi;

import java.util.List;
import java.util.function.Function;

/**
 * A test of rows. No comparison is true of a NULL.
 *
 * <p>By the type of its column, a value is a {@code Boolean}, a {@code Long}, a {@code BigDecimal},
 * a finite {@code Double}, a {@code String}, a {@code LocalDate}, an {@code Instant} or a {@code
 * LocalDateTime}. Strings are ordered by code point. NaN is above every number, and -0.0 is 0.0.
 */
public sealed interface Condition {
  Condition ALWAYS = new All(List.of());

  /** False only if no row can match whose columns, given by name, lie within these bounds. */
  boolean mayHold(Function<String, ColumnBounds> columns);

  /** How a column stands to a value. */
  enum Operator {
    LESS,
    AT_MOST,
    NOT_EQUAL,
    AT_LEAST,
    GREATER
  }

  /** A test of one column. */
  sealed interface OfColumn extends Condition {
    String column();
  }

  /** The column equals one of the values. */
  record In(String column, List<Object> values) implements OfColumn {
    public In {
      values = List.copyOf(values);
    }

    @Override
    public boolean mayHold(Function<String, ColumnBounds> columns) {
      ColumnBounds bounds = columns.apply(column);
      return values.stream()
          .anyMatch(value -> bounds.mayBeBelow(value, true) && bounds.mayBeAbove(value, true));
    }
  }

  /** Any other comparison of the column with a value. */
  record Comparison(String column, Operator operator, Object value) implements OfColumn {
    @Override
    public boolean mayHold(Function<String, ColumnBounds> columns) {
      ColumnBounds bounds = columns.apply(column);
      return switch (operator) {
        case LESS, AT_MOST -> bounds.mayBeBelow(value, operator == Operator.AT_MOST);
        case GREATER, AT_LEAST -> bounds.mayBeAbove(value, operator == Operator.AT_LEAST);
        case NOT_EQUAL -> bounds.mayBeBelow(value, false) || bounds.mayBeAbove(value, false);
      };
    }
  }

  /** The column is NULL, or if it is negated, is not. */
  record IsNull(String column, boolean negated) implements OfColumn {
    @Override
    public boolean mayHold(Function<String, ColumnBounds> columns) {
      return negated ? columns.apply(column).hasValues() : columns.apply(column).hasNulls();
    }
  }

  /** Every part is true. */
  record All(List<Condition> parts) implements Condition {
    public All {
      parts = List.copyOf(parts);
    }

    @Override
    public boolean mayHold(Function<String, ColumnBounds> columns) {
      return parts.stream().allMatch(part -> part.mayHold(columns));
    }
  }

  /** At least one part is true. */
  record Any(List<Condition> parts) implements Condition {
    public Any {
      parts = List.copyOf(parts);
    }

    @Override
    public boolean mayHold(Function<String, ColumnBounds> columns) {
      return parts.stream().anyMatch(part -> part.mayHold(columns));
    }
  }
}
