package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.jdbc.parquet.PlainColumn;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of one column to Parquet, or refuses them. Times are read from the server's own
 * text, since the driver would make others of those that no calendar or clock has.
 */
final class MySqlValues {
  private static final long SECOND = 1_000_000;
  private static final long DAY = 86_400 * SECOND;
  private static final int DATE_LENGTH = "2024-01-31".length();
  private static final int CLOCK_LENGTH = "23:59:59".length();

  private final SqlColumn source;
  private final DataType type;
  private final PlainColumn column;
  private final boolean zeroDatesAreNull;

  /** Whether the driver has no bytes to give, as for JSON. */
  private final boolean isSpelled;

  MySqlValues(SqlColumn source, PlainColumn column, boolean zeroDatesAreNull) {
    this.source = source;
    this.column = column;
    this.zeroDatesAreNull = zeroDatesAreNull;
    type = MySqlTypes.read(source);
    isSpelled = type == SimpleType.STRING && !MySqlTypes.isText(source);
  }

  /** What is selected for the column, which has a character set. */
  String selected(Identifiers names, String characters) {
    String value = MySqlTypes.value(names.quoted(source.name()), source);
    if (MySqlTypes.isText(source) && !characters.matches("utf8.*|latin1|binary")) {
      // The server would send a question mark for what it cannot convert.
      return ("IF(CHAR_LENGTH(REPLACE(%1$s, '?', '')) > CHAR_LENGTH(REPLACE("
              + "CONVERT(%1$s USING utf8mb4), '?', '')), X'FF', %2$s)")
          .formatted(value, MySqlTypes.bytes(value));
    }
    return type.isDateOrTimestamp() || type == SimpleType.TIME
        ? "CAST(" + value + " AS BINARY)"
        : MySqlTypes.isShownRounded(source) ? "CAST(" + value + " AS CHAR)" : value;
  }

  /** Adds the current row's value, and gives about its size. */
  int add(ResultSet rows, int position, int row) throws SQLException {
    if (type instanceof DecimalType decimal) {
      BigDecimal number = rows.getBigDecimal(position);
      if (number == null) {
        column.addNull(row);
      } else if (!column.addExactly(number)) {
        throw misfit(number.stripTrailingZeros().toPlainString(), "a " + decimal);
      }
      return Long.BYTES;
    }
    switch ((SimpleType) type) {
      case BOOLEAN, SHORT, INTEGER, LONG -> addWhole(rows.getLong(position), rows.wasNull(), row);
      case FLOAT, DOUBLE -> addReal(rows.getDouble(position), rows.wasNull(), row);
      default -> {
        byte[] bytes = isSpelled ? utf8(rows.getString(position)) : rows.getBytes(position);
        if (bytes == null || (zeroDatesAreNull && type.isDateOrTimestamp() && isZeroDate(bytes))) {
          column.addNull(row);
        } else {
          addBytes(bytes);
          return Integer.BYTES + bytes.length;
        }
      }
    }
    return Long.BYTES;
  }

  private static byte @Nullable [] utf8(@Nullable String text) {
    return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
  }

  private void addWhole(long value, boolean isNull, int row) throws SQLException {
    if (isNull) {
      column.addNull(row);
    } else if (type == SimpleType.LONG) {
      column.addLong(value);
    } else if (type == SimpleType.BOOLEAN && (value == 0 || value == 1)) {
      column.addBoolean(value == 1);
    } else if (type == SimpleType.BOOLEAN) {
      throw misfit(
          Long.toString(value),
          "a boolean\nthe option `tinyInt1isBit: false` reads a TINYINT(1) as a number");
    } else if (value == (type == SimpleType.SHORT ? (short) value : (int) value)) {
      column.addInt((int) value);
    } else {
      throw misfit(Long.toString(value), "a value of the type " + type);
    }
  }

  private void addReal(double value, boolean isNull, int row) {
    if (isNull) {
      column.addNull(row);
    } else if (type == SimpleType.FLOAT) {
      column.addInt(Float.floatToRawIntBits((float) value));
    } else {
      column.addLong(Double.doubleToRawLongBits(value));
    }
  }

  private void addBytes(byte[] text) throws SQLException {
    switch ((SimpleType) type) {
      case DATE -> column.addInt((int) days(text));
      case TIME -> column.addLong(clock(text, 0));
      case TIMESTAMP, TIMESTAMP_NTZ ->
          column.addLong(days(text) * DAY + clock(text, DATE_LENGTH + 1));
      default -> {
        if (type == SimpleType.STRING && text.length == 1 && text[0] == (byte) 0xFF) {
          throw new SQLDataException(
              "the column `"
                  + source.name()
                  + "` holds bytes that its character set does not define");
        }
        column.addBytes(text, 0, text.length);
      }
    }
  }

  private static boolean isZeroDate(byte[] text) {
    return number(text, 0, 4) == 0 && number(text, 5, 2) == 0 && number(text, 8, 2) == 0;
  }

  private long days(byte[] text) throws SQLException {
    int year = number(text, 0, 4);
    int month = number(text, 5, 2);
    int day = number(text, 8, 2);
    if (year < 1 || month < 1 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      throw misfit(
          new String(text, StandardCharsets.UTF_8),
          isZeroDate(text)
              ? "a date\nthe option `zeroDateTimeBehavior: convertToNull` reads it as NULL"
              : "a date");
    }
    return LocalDate.of(year, month, day).toEpochDay();
  }

  private long clock(byte[] text, int at) throws SQLException {
    if (text[at + 2] != ':' || number(text, at, 2) > 23) {
      throw misfit(new String(text, StandardCharsets.UTF_8), "a time of day");
    }
    long fraction = 0;
    for (int i = at + CLOCK_LENGTH + 1; i <= at + CLOCK_LENGTH + 6; i++) {
      fraction = fraction * 10 + (i < text.length ? text[i] - '0' : 0);
    }
    return (number(text, at, 2) * 3600L + number(text, at + 3, 2) * 60L + number(text, at + 6, 2))
            * SECOND
        + fraction;
  }

  private static int number(byte[] text, int at, int digits) {
    int number = 0;
    for (int i = at; i < at + digits; i++) {
      number = number * 10 + text[i] - '0';
    }
    return number;
  }

  private SQLException misfit(String value, String expected) {
    return new SQLDataException(
        InputProblems.excerpt(value) + " in the column `" + source.name() + "` is not " + expected);
  }
}
