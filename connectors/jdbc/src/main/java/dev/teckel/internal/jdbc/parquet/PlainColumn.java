package dev.teckel.internal.jdbc.parquet;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** The values that one column has in the current row group, in Parquet's plain encoding. */
public final class PlainColumn {
  /** The digits of the widest decimal that is kept as a long. */
  public static final int LONG_DIGITS = 18;

  private static final int WIDE_BYTES = 16;
  private static final int FIRST_SIZE = 1 << 10;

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
  private void addWide(BigInteger unscaled) {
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
    ByteArrayOutputStream run = new ByteArrayOutputStream();
    for (int rest = present.length * 2 + 1; rest != 0; rest >>>= 7) {
      run.write(rest > 0x7F ? rest | 0x80 : rest);
    }
    int levels = run.size() + present.length;
    int page = Integer.BYTES + levels + size;
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, page, page)
            .setData_page_header(
                new DataPageHeader(rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
        header);
    header.writeTo(out);
    out.write(PlainParquet.littleEndian(levels));
    run.writeTo(out);
    out.write(present);
    out.write(values, 0, size);
    Arrays.fill(absent, (byte) 0);
    size = 0;
    booleans = 0;
    return (long) header.size() + page;
  }

  Type physicalType() {
    if (type instanceof DecimalType decimal) {
      return decimal.precision() <= LONG_DIGITS ? Type.INT64 : Type.FIXED_LEN_BYTE_ARRAY;
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> Type.BOOLEAN;
      case SHORT, INTEGER, DATE -> Type.INT32;
      case LONG, TIME, TIMESTAMP, TIMESTAMP_NTZ -> Type.INT64;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case STRING, BINARY -> Type.BYTE_ARRAY;
      default -> throw new IllegalArgumentException(type + " is no plain column");
    };
  }

  /** This column's element of the footer's schema. */
  SchemaElement describe() {
    SchemaElement element =
        new SchemaElement(name)
            .setType(physicalType())
            .setRepetition_type(FieldRepetitionType.OPTIONAL);
    if (type instanceof DecimalType decimal) {
      element.setConverted_type(ConvertedType.DECIMAL);
      element.setScale(decimal.scale()).setPrecision(decimal.precision());
      return physicalType() == Type.INT64 ? element : element.setType_length(WIDE_BYTES);
    }
    TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
    return switch ((SimpleType) type) {
      case STRING -> element.setConverted_type(ConvertedType.UTF8);
      case SHORT -> element.setConverted_type(ConvertedType.INT_16);
      case DATE -> element.setConverted_type(ConvertedType.DATE);
      case TIME -> element.setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
      case TIMESTAMP, TIMESTAMP_NTZ ->
          element.setLogicalType(
              LogicalType.TIMESTAMP(new TimestampType(type == SimpleType.TIMESTAMP, micros)));
      default -> element;
    };
  }

  /** Adds a decimal, unless the column's type does not hold it. Says whether it did. */
  public boolean addExactly(BigDecimal value) {
    DecimalType decimal = (DecimalType) type;
    BigDecimal scaled = value.setScale(decimal.scale(), RoundingMode.DOWN);
    if (scaled.compareTo(value) != 0 || scaled.precision() > decimal.precision()) {
      return false;
    }
    if (decimal.precision() <= LONG_DIGITS) {
      addLong(scaled.scaleByPowerOfTen(decimal.scale()).longValue());
    } else {
      addWide(scaled.unscaledValue());
    }
    return true;
  }
}
