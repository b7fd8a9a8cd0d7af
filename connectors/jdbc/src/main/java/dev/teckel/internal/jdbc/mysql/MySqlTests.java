package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.jdbc.dialect.ColumnTests;
import dev.teckel.internal.jdbc.dialect.WhereClause;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Condition;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.stream.Collectors;

/**
 * MySQL compares exact numbers and times as Teckel does, and text once it is made bytes.
 *
 * @param zeroDatesAreNull whether a zero date is read as NULL, which it is not to the server
 */
record MySqlTests(boolean zeroDatesAreNull) implements ColumnTests {
  @Override
  public WhereClause of(Condition.OfColumn test, String name, SqlColumn column, DataType type) {
    boolean hidesZeros = zeroDatesAreNull && type.isDateOrTimestamp();
    if (test instanceof Condition.IsNull isNull) {
      // To `IS NULL`, a zero date in a column without NULLs is one.
      return hidesZeros
          ? WhereClause.UNTOLD
          : WhereClause.exactly(
              (isNull.negated() ? "(NOT (%s <=> NULL))" : "%s <=> NULL").formatted(name));
    }
    if (!ColumnTests.isSpellable(test, type)) {
      return WhereClause.UNTOLD;
    }
    if (type == SimpleType.STRING) {
      return MySqlTypes.isText(column) ? ofText(test, name, column) : WhereClause.UNTOLD;
    }
    if (type.isDateOrTimestamp()) {
      String sql = ColumnTests.spelled(test, name, MySqlTests::moment);
      return hidesZeros ? WhereClause.atLeast(sql) : WhereClause.exactly(sql);
    }
    if (type instanceof DecimalType && test instanceof Condition.In in) {
      // MariaDB 10.11 rounds a quotient as it is shown for `=`, and not for `IN`.
      return WhereClause.exactly(
          in.values().stream()
              .map(value -> MySqlTypes.value(name, column) + " = " + ColumnTests.number(value))
              .collect(Collectors.joining(" OR ", "(", ")")));
    }
    String number = ColumnTests.spelled(test, MySqlTypes.value(name, column), ColumnTests::number);
    if (type == SimpleType.BOOLEAN) {
      // A row with another number is fetched, and so refused.
      return WhereClause.atLeast(
          "(%s OR %s NOT IN (0, 1))".formatted(number, MySqlTypes.value(name, column)));
    }
    return type.isNumeric() && !type.isFloating()
        ? WhereClause.exactly(number)
        : WhereClause.UNTOLD;
  }

  private static String moment(Object value) {
    return (value instanceof LocalDate ? "DATE '" : "TIMESTAMP '")
        + ColumnTests.moment(value)
        + "'";
  }

  private static WhereClause ofText(Condition.OfColumn test, String name, SqlColumn column) {
    String exact = ColumnTests.spelled(test, MySqlTypes.bytes(name), MySqlTests::hex);
    // An index has the column's own collation, under which equal bytes are equal too. The server
    // refuses to compare a column with characters that its character set lacks.
    boolean usesIndex =
        test instanceof Condition.In
            && MySqlTypes.kind(column).equals("varchar")
            && ColumnTests.values(test).stream()
                .allMatch(text -> text.toString().matches("[ -~]+"));
    return WhereClause.exactly(
        usesIndex
            ? "("
                + ColumnTests.spelled(test, name, text -> "_utf8mb4 " + hex(text))
                + " AND "
                + exact
                + ")"
            : exact);
  }

  /** This form means the same in every `sql_mode`. */
  private static String hex(Object text) {
    return "X'" + HexFormat.of().formatHex(text.toString().getBytes(StandardCharsets.UTF_8)) + "'";
  }
}
