package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.jdbc.dialect.ColumnTests;
import dev.teckel.internal.jdbc.dialect.WhereClause;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Condition;

/**
 * PostgreSQL compares numbers, NaN and times as Teckel does, and text under the collation C.
 *
 * @param inUtf8 whether the database holds text in UTF-8, whose bytes have the order of code points
 */
record PostgresTests(boolean inUtf8) implements ColumnTests {
  @Override
  public WhereClause of(Condition.OfColumn test, String name, SqlColumn column, DataType type) {
    // `char(n)` is read with its padding, and compared without.
    if (!ColumnTests.isSpellable(test, type) || column.typeName().equals("bpchar")) {
      return WhereClause.UNTOLD;
    }
    // The value as it is read. A row whose fields are all NULL is NULL itself, but not as text.
    String value = PostgresCopy.typed(name, column, type);
    if (test instanceof Condition.IsNull || type != SimpleType.STRING) {
      return WhereClause.exactly(
          ColumnTests.spelled(test, value, constant -> literal(constant, type)));
    }
    if (!inUtf8) {
      return WhereClause.UNTOLD;
    }
    String exact = ColumnTests.spelled(test, value + " COLLATE \"C\"", PostgresTests::text);
    // An index has the column's own collation, under which equal bytes are equal too.
    return WhereClause.exactly(
        test instanceof Condition.In
            ? "(" + ColumnTests.spelled(test, value, PostgresTests::text) + " AND " + exact + ")"
            : exact);
  }

  private static String literal(Object value, DataType type) {
    if (type.isDateOrTimestamp()) {
      // The session's zone is UTC.
      return "'" + ColumnTests.moment(value) + "'";
    }
    return value instanceof Double ? "'" + value + "'::float8" : ColumnTests.number(value);
  }

  /** This form means the same whatever `standard_conforming_strings` is. */
  private static String text(Object value) {
    return "E'" + value.toString().replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
