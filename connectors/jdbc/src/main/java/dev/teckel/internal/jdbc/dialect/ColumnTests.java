package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.spi.Condition;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Spells the tests of a column that a database answers as Teckel would, or more widely. */
public interface ColumnTests {
  /** Of an unknown database, only exact numbers are known to compare as ours do. */
  ColumnTests STANDARD =
      (test, name, column, type) ->
          type.isNumeric() && !type.isFloating()
              ? WhereClause.exactly(spelled(test, name, ColumnTests::number))
              : WhereClause.UNTOLD;

  /**
   * One test.
   *
   * @param name the column's, quoted
   * @param type what it is read as
   */
  WhereClause of(Condition.OfColumn test, String name, SqlColumn column, DataType type);

  static String spelled(Condition.OfColumn test, String operand, Function<Object, String> literal) {
    if (test instanceof Condition.IsNull isNull) {
      return operand + (isNull.negated() ? " IS NOT NULL" : " IS NULL");
    }
    String list = values(test).stream().map(literal).collect(Collectors.joining(", "));
    if (!(test instanceof Condition.Comparison comparison)) {
      return operand + " IN (" + list + ")";
    }
    return operand
        + switch (comparison.operator()) {
          case LESS -> " < ";
          case AT_MOST -> " <= ";
          case NOT_EQUAL -> " <> ";
          case AT_LEAST -> " >= ";
          case GREATER -> " > ";
        }
        + list;
  }

  static List<Object> values(Condition.OfColumn test) {
    if (test instanceof Condition.Comparison comparison) {
      return List.of(comparison.value());
    }
    return test instanceof Condition.In in ? in.values() : List.of();
  }

  static String number(Object value) {
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  /** A date, or a time in UTC with a space before its hour, and a fraction only if it has one. */
  static String moment(Object value) {
    Object local =
        value instanceof Instant instant ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : value;
    return local instanceof LocalDateTime time
        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ')
        : value.toString();
  }

  /** Whether a statement can hold each value: no NUL, no half of a character, no unusual year. */
  static boolean isSpellable(Condition.OfColumn test, DataType type) {
    return values(test).stream()
        .allMatch(
            value ->
                value instanceof String text
                    ? text.codePoints()
                        .noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)
                    : !type.isDateOrTimestamp() || moment(value).matches("(?!0000)[0-9]{4}-.*"));
  }
}
