package dev.teckel.internal.jdbc.parquet;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;

/** The values that one column has in the current row group, in Parquet's plain encoding. */
public final class PlainColumn {
  /** The digits of the widest decimal that is kept as a long. */
  public static final int LONG_DIGITS = 18;

  private static final int WIDE_BYTES = 16;
  private static final int FIRST_SIZE = 1 << 10;

  // The numbers of parquet.thrift.
  private static final int BOOLEAN = 0;
  private static final int INT32 = 1;
  private static final int INT64 = 2;
  private static final int FLOAT = 4;
  private static final int DOUBLE = 5;
  private static final int BYTE_ARRAY = 6;
  private static final int FIXED_LENGTH = 7;
  private static final int OPTIONAL = 1;
  private static final int AS_UTF8 = 0;
  private static final int AS_DECIMAL = 5;
  private static final int AS_DATE = 6;
  private static final int AS_INT16 = 16;
  private static final int LOGICAL_TIME = 7;
  private static final int LOGICAL_TIMESTAMP = 8;
  private static final int MICROSECONDS = 2;
  static final int PLAIN = 0;
  static final int RUN_LENGTH = 3;

  private final String name;
  private final DataType type;
  private byte[] absent = new byte[FIRST_SIZE];
  private byte[] values = new byte[FIRST_SIZE];
  private int size;
  private int booleans;

  PlainColumn(String name, DataType type) {
    this.name = name;
    this.type = type;
  }

  String name() {
    return name;
  }

  /** Makes a row of the current group NULL, in place of adding a value. */
  public void addNull(int row) {
    if (row >> 3 >= absent.length) {
      absent = Arrays.copyOf(absent, 2 * (row >> 3));
    }
    absent[row >> 3] |= (byte) (1 << (row & 7));
  }

  public void addBoolean(boolean value) {
    if ((booleans & 7) == 0) {
      int at = reserve(1);
      values[at] = 0;
    }
    values[size - 1] |= (byte) ((value ? 1 : 0) << (booleans++ & 7));
  }

  /** Adds a short, an integer, a date's days since 1970, or the bits of a float. */
  public void addInt(int value) {
    int at = reserve(Integer.BYTES);
    byte[] target = values;
    target[at] = (byte) value;
    target[at + 1] = (byte) (value >> 8);
    target[at + 2] = (byte) (value >> 16);
    target[at + 3] = (byte) (value >> 24);
  }

  /** Adds a long, microseconds, the bits of a double, or the digits of a narrow decimal. */
  public void addLong(long value) {
    addInt((int) value);
    addInt((int) (value >> 32));
  }

  /** Adds the digits of a decimal that has more than {@link #LONG_DIGITS}. */
  public void addWide(BigInteger unscaled) {
    byte[] bytes = unscaled.toByteArray();
    int at = reserve(WIDE_BYTES);
    Arrays.fill(values, at, at + WIDE_BYTES, (byte) (unscaled.signum() < 0 ? -1 : 0));
    System.arraycopy(bytes, 0, values, at + WIDE_BYTES - bytes.length, bytes.length);
  }

  public void addBytes(byte[] bytes, int from, int length) {
    addInt(length);
    int at = reserve(length);
    System.arraycopy(bytes, from, values, at, length);
  }

  private int reserve(int length) {
    int at = size;
    size += length;
    if (size > values.length) {
      grow();
    }
    return at;
  }

  private void grow() {
    values = Arrays.copyOf(values, Math.max(size, 2 * values.length));
  }

  /** Writes the values as one page, forgets them, and gives the number of bytes. */
  long writePage(int rows, OutputStream out) throws IOException {
    // Which rows have a value, as one bit-packed run.
    byte[] present = Arrays.copyOf(absent, (rows + 7) / 8);
    for (int i = 0; i < present.length; i++) {
      present[i] = (byte) ~present[i];
    }
    byte[] run = new ThriftWriter().unsigned(present.length * 2L + 1).toBytes();
    int levels = run.length + present.length;
    int page = Integer.BYTES + levels + size;
    ThriftWriter header = new ThriftWriter().open().i32(1, 0).i32(2, page).i32(3, page);
    header.struct(5).i32(1, rows).i32(2, PLAIN).i32(3, RUN_LENGTH).i32(4, RUN_LENGTH).end().end();
    out.write(header.toBytes());
    out.write(PlainParquet.littleEndian(levels));
    out.write(run);
    out.write(present);
    out.write(values, 0, size);
    Arrays.fill(absent, (byte) 0);
    size = 0;
    booleans = 0;
    return (long) header.toBytes().length + page;
  }

  int physicalType() {
    if (type instanceof DecimalType decimal) {
      return decimal.precision() <= LONG_DIGITS ? INT64 : FIXED_LENGTH;
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> BOOLEAN;
      case SHORT, INTEGER, DATE -> INT32;
      case LONG, TIME, TIMESTAMP, TIMESTAMP_NTZ -> INT64;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case STRING, BINARY -> BYTE_ARRAY;
      default -> throw new IllegalArgumentException(type + " is no plain column");
    };
  }

  /** Adds this column's element to the footer's schema. */
  void describe(ThriftWriter footer) {
    footer.open().i32(1, physicalType());
    if (physicalType() == FIXED_LENGTH) {
      footer.i32(2, WIDE_BYTES);
    }
    footer.i32(3, OPTIONAL).string(4, name);
    if (type instanceof DecimalType decimal) {
      footer.i32(6, AS_DECIMAL).i32(7, decimal.scale()).i32(8, decimal.precision());
    } else if (type == SimpleType.STRING) {
      footer.i32(6, AS_UTF8);
    } else if (type == SimpleType.SHORT) {
      footer.i32(6, AS_INT16);
    } else if (type == SimpleType.DATE) {
      footer.i32(6, AS_DATE);
    } else if (type == SimpleType.TIME || type.isDateOrTimestamp()) {
      footer.struct(10).struct(type == SimpleType.TIME ? LOGICAL_TIME : LOGICAL_TIMESTAMP);
      footer.bool(1, type == SimpleType.TIMESTAMP).struct(2).struct(MICROSECONDS);
      footer.end().end().end().end();
    }
    footer.end();
  }
}
