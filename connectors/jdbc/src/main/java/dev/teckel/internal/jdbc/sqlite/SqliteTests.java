package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.jdbc.dialect.ColumnTests;
import dev.teckel.internal.jdbc.dialect.WhereClause;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Condition;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.Collectors;

/**
 * A column of SQLite may hold a value of any kind. One that is not in its type's usual form is
 * always fetched, so that Teckel's reading of it decides. A plus before the column takes away its
 * affinity, and keeps an index from changing the order of the rows.
 *
 * @param inUtf8 whether the database holds text in UTF-8, whose bytes have the order of code points
 */
record SqliteTests(boolean inUtf8) implements ColumnTests {
  private static final String DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]";
  private static final String SECOND = DAY + " [0-9][0-9]:[0-9][0-9]:[0-9][0-9]";

  /** More than SQLite loses as it reads a number, or Teckel as it rounds one to a decimal. */
  private static final double SLACK = 1e-12;

  @Override
  public WhereClause of(Condition.OfColumn test, String name, SqlColumn column, DataType type) {
    String value = "+" + name;
    if (!ColumnTests.isSpellable(test, type) || (type == SimpleType.STRING && !inUtf8)) {
      return WhereClause.UNTOLD;
    }
    if (type == SimpleType.STRING) {
      return unless(
          name,
          "typeof(" + name + ") = 'text'",
          ColumnTests.spelled(
              test,
              value + " COLLATE BINARY",
              text -> "'" + text.toString().replace("'", "''") + "'"));
    }
    if (type.isDateOrTimestamp()) {
      return unless(
          name,
          "typeof(%s) = 'text' AND %s GLOB '%s'"
              .formatted(name, value, type == SimpleType.DATE ? DAY : SECOND),
          ColumnTests.spelled(
              test, value + " COLLATE BINARY", time -> "'" + ColumnTests.moment(time) + "'"));
    }
    if (type == SimpleType.BOOLEAN) {
      return unless(
          name,
          value + " IN (0, 1)",
          ColumnTests.spelled(test, value, truth -> truth.equals(true) ? "1" : "0"));
    }
    if (type.isWhole()) {
      return unless(
          name,
          "typeof(" + name + ") = 'integer'",
          ColumnTests.spelled(test, value, Object::toString));
    }
    return type.isNumeric()
        ? unless(name, "typeof(" + name + ") IN ('integer', 'real')", near(test, value))
        : WhereClause.UNTOLD;
  }

  private static WhereClause unless(String name, String usual, String test) {
    return WhereClause.atLeast(
        "(" + test + " OR (" + name + " IS NOT NULL AND NOT (" + usual + ")))");
  }

  private static String near(Condition.OfColumn test, String value) {
    if (test instanceof Condition.In in) {
      return in.values().stream()
          .map(number -> value + " BETWEEN " + beyond(number, -1) + " AND " + beyond(number, 1))
          .collect(Collectors.joining(" OR "));
    }
    if (!(test instanceof Condition.Comparison comparison)) {
      return ColumnTests.spelled(test, value, Object::toString);
    }
    return switch (comparison.operator()) {
      case LESS, AT_MOST -> value + " <= " + beyond(comparison.value(), 1);
      case GREATER, AT_LEAST -> value + " >= " + beyond(comparison.value(), -1);
      case NOT_EQUAL -> value + " IS NOT NULL";
    };
  }

  private static BigDecimal beyond(Object number, int side) {
    double value = ((Number) number).doubleValue();
    return BigDecimal.valueOf(value)
        .add(
            BigDecimal.valueOf(side * Math.max(Math.abs(value) * SLACK, Double.MIN_NORMAL)),
            MathContext.DECIMAL64);
  }
}
