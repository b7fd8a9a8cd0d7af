package dev.teckel.internal.jdbc.sql;

import dev.teckel.model.type.DecimalType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A column of a table or a query, as its driver describes it.
 *
 * @param code one of {@link java.sql.Types}
 * @param precision 0 where the type sets none
 * @param generated whether the database computes its values, so that none is sent
 */
public record SqlColumn(
    String name,
    int code,
    String spelledType,
    int precision,
    int scale,
    boolean signed,
    boolean generated) {
  /** PostgreSQL's notice that it has cut a name short. */
  public static final String NAME_TOO_LONG = "42622";

  public SqlColumn(
      String name, int code, String spelledType, int precision, int scale, boolean signed) {
    this(name, code, spelledType, precision, scale, signed, false);
  }

  public SqlColumn as(String type, boolean isGenerated) {
    return new SqlColumn(name, code, type, precision, scale, signed, isGenerated);
  }

  /** The columns of what may follow {@code FROM}. No row is read. */
  public static List<SqlColumn> of(Connection connection, String from) throws SQLException {
    try (Statement statement = JdbcStatements.statement(connection);
        ResultSet none = statement.executeQuery("SELECT * FROM " + from + " WHERE 1 = 0")) {
      for (SQLWarning notice = statement.getWarnings();
          notice != null;
          notice = notice.getNextWarning()) {
        if (NAME_TOO_LONG.equals(notice.getSQLState())) {
          throw new SQLException(notice.getMessage(), NAME_TOO_LONG);
        }
      }
      ResultSetMetaData described = none.getMetaData();
      List<SqlColumn> columns = new ArrayList<>();
      for (int i = 1; i <= described.getColumnCount(); i++) {
        columns.add(
            new SqlColumn(
                described.getColumnLabel(i),
                described.getColumnType(i),
                String.valueOf(described.getColumnTypeName(i)),
                described.getPrecision(i),
                described.getScale(i),
                described.isSigned(i)));
      }
      return columns;
    }
  }

  /** The name of the type, in lower case. */
  public String typeName() {
    return spelledType.toLowerCase(Locale.ROOT);
  }

  /** Whether this is an exact number of any scale. */
  public boolean isUnbounded() {
    return (code == Types.NUMERIC || code == Types.DECIMAL) && (precision == 0 || scale == -127);
  }

  /** A decimal for an exact number. Where it holds less than the column, each value is checked. */
  public DecimalType decimal() {
    int most = DecimalType.MAX_PRECISION;
    if (isUnbounded()) {
      return new DecimalType(most, 18);
    }
    int fraction = Math.max(0, scale);
    int whole = Math.max(0, precision - scale);
    return whole + fraction <= most
        ? new DecimalType(Math.max(1, whole + fraction), fraction)
        : new DecimalType(most, Math.min(fraction, Math.max(18, most - whole)));
  }
}
