package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.jdbc.parquet.PlainColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.stream.LongStream;

/** Takes the values of one column from PostgreSQL's binary form to Parquet's, or refuses them. */
final class PostgresValues {
  static final long DAY = 86_400_000_000L;
  static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay() - EPOCH_DAY;
  private static final long END_DAY = LocalDate.of(10_000, 1, 1).toEpochDay() - EPOCH_DAY;

  /** A numeric is its count of digits, the weight of the first, a sign, a scale, and the digits. */
  static final int FIRST_DIGIT = 8;

  static final int BASE = 10_000;
  static final int NEGATIVE = 0x4000;
  private static final int NOT_A_NUMBER = 0xC000;
  private static final int MINUS_INFINITY = 0xF000;
  static final long[] TENS =
      LongStream.iterate(1, power -> power * 10).limit(PlainColumn.LONG_DIGITS + 1).toArray();

  private final String name;
  private final DataType type;
  private final PlainColumn column;

  PostgresValues(String name, DataType type, PlainColumn column) {
    this.name = name;
    this.type = type;
    this.column = column;
  }

  void addNull(int row) {
    column.addNull(row);
  }

  void add(byte[] row, int at, int length) throws SQLException {
    if (type instanceof DecimalType decimal) {
      addNumeric(row, at, decimal);
      return;
    }
    switch ((SimpleType) type) {
      case BOOLEAN -> column.addBoolean(row[at] != 0);
      case SHORT -> column.addInt(int16(row, at));
      case INTEGER, FLOAT -> column.addInt(int32(row, at));
      case LONG, DOUBLE -> column.addLong(int64(row, at));
      case DATE -> column.addInt((int) (within(int32(row, at), FIRST_DAY, END_DAY) + EPOCH_DAY));
      case TIME -> column.addLong(within(int64(row, at), 0, DAY));
      case TIMESTAMP, TIMESTAMP_NTZ ->
          column.addLong(within(int64(row, at), FIRST_DAY * DAY, END_DAY * DAY) + EPOCH_DAY * DAY);
      default -> column.addBytes(row, at, length);
    }
  }

  private long within(long value, long first, long end) throws SQLException {
    if (value >= first && value < end) {
      return value;
    }
    throw new SQLDataException(
        "the column `"
            + name
            + "` holds "
            + (type == SimpleType.TIME
                ? "24:00:00"
                : "`infinity`, or a year before 1 or after 9999"));
  }

  private void addNumeric(byte[] row, int at, DecimalType decimal) throws SQLException {
    int digits = int16(row, at) & 0xFFFF;
    int sign = int16(row, at + 4) & 0xFFFF;
    if (sign > NEGATIVE) {
      throw misfit(
          sign == NOT_A_NUMBER ? "NaN" : sign == MINUS_INFINITY ? "-Infinity" : "Infinity");
    }
    int exponent = 4 * (int16(row, at + 2) - digits + 1);
    int shift = exponent + decimal.scale();
    if (digits <= 4
        && decimal.precision() < TENS.length
        && shift > -4
        && shift <= decimal.precision()) {
      long whole = 0;
      for (int i = 0; i < digits; i++) {
        whole = whole * BASE + int16(row, at + FIRST_DIGIT + 2 * i);
      }
      long unscaled = shift < 0 ? whole / TENS[-shift] : whole * TENS[shift];
      boolean fits =
          shift < 0
              ? unscaled * TENS[-shift] == whole && unscaled < TENS[decimal.precision()]
              : whole < TENS[decimal.precision() - shift];
      if (fits) {
        column.addLong(sign == NEGATIVE ? -unscaled : unscaled);
        return;
      }
    }
    BigInteger whole = BigInteger.ZERO;
    for (int i = 0; i < digits; i++) {
      whole =
          whole
              .multiply(BigInteger.valueOf(BASE))
              .add(BigInteger.valueOf(int16(row, at + FIRST_DIGIT + 2 * i)));
    }
    BigDecimal value = new BigDecimal(sign == NEGATIVE ? whole.negate() : whole, -exponent);
    if (!column.addExactly(value)) {
      throw misfit(value.stripTrailingZeros().toPlainString());
    }
  }

  private SQLException misfit(String value) {
    return new SQLDataException(
        InputProblems.excerpt(value) + " in the column `" + name + "` is not a " + type);
  }

  private static int int16(byte[] bytes, int at) {
    return (bytes[at] << 8) | (bytes[at + 1] & 0xFF);
  }

  static int int32(byte[] bytes, int at) {
    return (int16(bytes, at) << 16) | (int16(bytes, at + 2) & 0xFFFF);
  }

  private static long int64(byte[] bytes, int at) {
    return ((long) int32(bytes, at) << 32) | (int32(bytes, at + 4) & 0xFFFF_FFFFL);
  }
}
