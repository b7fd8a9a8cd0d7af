package dev.teckel.internal.spark.parquet;

import static dev.teckel.internal.spark.sql.SparkSpelling.cast;
import static dev.teckel.internal.spark.sql.SparkSpelling.fill;

import dev.teckel.internal.files.read.parquet.StoredTimes;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.spark.sql.types.DataTypes;

/**
 * Reads the parts of Parquet columns that hold no others. What some release of Spark has no type
 * for is asked for as its bare number or bytes.
 */
final class LeafReadings {
  private static final String MICROS = "({0} div 1000 - IF({0} % 1000 < 0, 1, 0))";

  private LeafReadings() {}

  static ColumnReading of(SchemaElement leaf) {
    ColumnReading bare = bare(leaf);
    // Some writers give an interval the logical type of NULLs.
    return leaf.isSetLogicalType() && leaf.getConverted_type() != ConvertedType.INTERVAL
        ? logical(leaf, bare)
        : leaf.isSetConverted_type() ? converted(leaf, bare) : bare;
  }

  /** Spark neither cuts an {@code INT96} that is asked for as bytes, nor converts bare numbers. */
  static ColumnReading searching(SchemaElement leaf, StoredTimes times) {
    boolean int96 = leaf.getType() == Type.INT96;
    String day =
        int96
            ? "shiftright(shiftleft(" + unsigned(8, 4) + ", 32), 32) - " + StoredTimes.JULIAN_1970
            : "{0} div PER - IF({0} % PER < 0, 1, 0)".replace("PER", times.perDay() + "L");
    String nanos = int96 ? number(0, 8, -10) : "0";
    List<String> faults = new ArrayList<>();
    times.firstSureDay().ifPresent(first -> faults.add(day + " < " + first));
    if (times.nanoseconds()) {
      faults.add(nanos + " % 1000 != 0");
    }
    String text =
        "IF(" + String.join(" OR ", faults) + ", concat(" + day + ", ' ', " + nanos + "), NULL)";
    return new ColumnReading(
        SimpleType.NULL,
        int96 ? DataTypes.BinaryType : bare(leaf).raw(),
        UnaryOperator.identity(),
        Optional.of(sql -> fill(text, sql)));
  }

  private static ColumnReading bare(SchemaElement leaf) {
    return switch (leaf.getType()) {
      case BOOLEAN -> plain(SimpleType.BOOLEAN, DataTypes.BooleanType);
      case INT32 -> whole(Integer.SIZE);
      case INT64 -> whole(Long.SIZE);
      case INT96 -> timestamp(true);
      case FLOAT -> plain(SimpleType.FLOAT, DataTypes.FloatType);
      case DOUBLE -> plain(SimpleType.DOUBLE, DataTypes.DoubleType);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> plain(SimpleType.BINARY, DataTypes.BinaryType);
    };
  }

  private static ColumnReading logical(SchemaElement leaf, ColumnReading bare) {
    LogicalType mark = leaf.getLogicalType();
    return switch (mark.getSetField()) {
      case STRING, ENUM -> plain(SimpleType.STRING, DataTypes.StringType);
      case JSON -> plain(SimpleType.VARIANT, DataTypes.StringType);
      case DATE -> plain(SimpleType.DATE, DataTypes.DateType);
      case DECIMAL -> decimal(leaf, mark.getDECIMAL().getPrecision(), mark.getDECIMAL().getScale());
      case INTEGER ->
          whole(mark.getINTEGER().getBitWidth() * (mark.getINTEGER().isIsSigned() ? 1 : 2));
      case TIME -> {
        TimeUnit unit = mark.getTIME().getUnit();
        yield unit.isSetNANOS() ? nanoseconds(SimpleType.TIME, MICROS, "HH:mm:ss") : time(bare);
      }
      case TIMESTAMP -> {
        ColumnReading micros = timestamp(mark.getTIMESTAMP().isIsAdjustedToUTC());
        yield mark.getTIMESTAMP().getUnit().isSetNANOS()
            ? nanoseconds(
                micros.type(),
                cast("timestamp_micros(" + MICROS + ")", micros.type()),
                "yyyy-MM-dd HH:mm:ss")
            : micros;
      }
      case UUID ->
          ColumnReading.of(
              SimpleType.STRING,
              bare.raw(),
              "regexp_replace(lower(hex({0})), '^(.{08})(.{04})(.{04})(.{04})', '$1-$2-$3-$4-')");
      case FLOAT16 -> ColumnReading.of(SimpleType.FLOAT, bare.raw(), halfFloat());
      case UNKNOWN -> ColumnReading.of(SimpleType.NULL, bare.raw(), cast("NULL", SimpleType.NULL));
      default -> bare;
    };
  }

  private static ColumnReading converted(SchemaElement leaf, ColumnReading bare) {
    ConvertedType mark = leaf.getConverted_type();
    return switch (mark) {
      case UTF8, ENUM -> plain(SimpleType.STRING, DataTypes.StringType);
      case JSON -> plain(SimpleType.VARIANT, DataTypes.StringType);
      case DATE -> plain(SimpleType.DATE, DataTypes.DateType);
      case DECIMAL -> decimal(leaf, leaf.getPrecision(), leaf.getScale());
      case INT_8 -> whole(Byte.SIZE);
      case INT_16, UINT_8 -> whole(Short.SIZE);
      case UINT_32 -> whole(Long.SIZE);
      case UINT_64 -> whole(2 * Long.SIZE);
      case TIME_MILLIS, TIME_MICROS -> time(bare);
      // DuckDB gives these older marks no zone.
      case TIMESTAMP_MILLIS, TIMESTAMP_MICROS ->
          ColumnReading.of(
              SimpleType.TIMESTAMP_NTZ,
              DataTypes.TimestampType,
              cast("{0}", SimpleType.TIMESTAMP_NTZ));
      case INTERVAL -> interval();
      default -> bare;
    };
  }

  /** Three counts: of months, days and milliseconds. */
  private static ColumnReading interval() {
    return ColumnReading.of(
        SimpleType.MIXED_INTERVAL,
        DataTypes.BinaryType,
        "IF({0} IS NOT NULL, named_struct('months', int("
            + unsigned(0, 4)
            + "), 'micros', ("
            + unsigned(4, 4)
            + " * 86400000 + "
            + unsigned(8, 4)
            + ") * 1000), NULL)");
  }

  private static ColumnReading plain(DataType type, org.apache.spark.sql.types.DataType raw) {
    return ColumnReading.of(type, raw, "{0}");
  }

  private static ColumnReading whole(int bits) {
    return switch (bits) {
      case Byte.SIZE -> plain(SimpleType.BYTE, DataTypes.ByteType);
      case Short.SIZE -> plain(SimpleType.SHORT, DataTypes.ShortType);
      case Integer.SIZE -> plain(SimpleType.INTEGER, DataTypes.IntegerType);
      case Long.SIZE -> plain(SimpleType.LONG, DataTypes.LongType);
      default -> decimal(20, 0);
    };
  }

  /**
   * Spark 4.3 fails on bytes of any length, unless the decimal is too wide to be held as a number.
   */
  private static ColumnReading decimal(SchemaElement leaf, int precision, int scale) {
    ColumnReading own = decimal(precision, scale);
    return leaf.getType() == Type.BYTE_ARRAY && precision < DecimalType.MAX_PRECISION
        ? ColumnReading.of(
            own.type(),
            DataTypes.createDecimalType(DecimalType.MAX_PRECISION, scale),
            cast("{0}", own.type()))
        : own;
  }

  /** A run that uses a wider one is stopped before it is read. */
  private static ColumnReading decimal(int precision, int scale) {
    return precision > DecimalType.MAX_PRECISION
        ? ColumnReading.of(SimpleType.DOUBLE, DataTypes.BinaryType, "double(NULL)")
        : plain(new DecimalType(precision, scale), DataTypes.createDecimalType(precision, scale));
  }

  private static ColumnReading timestamp(boolean instant) {
    return instant
        ? plain(SimpleType.TIMESTAMP, DataTypes.TimestampType)
        : plain(SimpleType.TIMESTAMP_NTZ, DataTypes.TimestampNTZType);
  }

  /** Milliseconds take 32 bits, and microseconds 64. */
  private static ColumnReading time(ColumnReading bare) {
    return ColumnReading.of(
        SimpleType.TIME, bare.raw(), bare.type() == SimpleType.LONG ? "{0}" : "({0} * 1000L)");
  }

  private static ColumnReading nanoseconds(DataType type, String value, String format) {
    String text =
        "IF({0} % 1000 != 0, concat(date_format(timestamp_micros("
            + MICROS
            + "), '{1}.SSSSSS'), rtrim('0', lpad(string(pmod({0}, 1000)), 3, '0'))), NULL)";
    return new ColumnReading(
        type,
        DataTypes.LongType,
        sql -> fill(value, sql),
        Optional.of(sql -> fill(text, sql, format)));
  }

  /** A sign, five bits of exponent and ten of fraction. */
  private static String halfFloat() {
    return """
        float(IF(BITS < 32768, 1, -1) * CASE BITS div 1024 % 32 \
        WHEN 0 THEN BITS % 1024 * pow(2, -24) \
        WHEN 31 THEN double(IF(BITS % 1024 = 0, 'inf', 'nan')) \
        ELSE (1024 + BITS % 1024) * pow(2, BITS div 1024 % 32 - 25) END)\
        """
        .replace("BITS", unsigned(0, 2));
  }

  private static String unsigned(int offset, int length) {
    return number(offset, length, 10);
  }

  /**
   * The number in some of the bytes of {@code {0}}, whose lowest comes first.
   *
   * @param base negative if 64 bits have a sign
   */
  private static String number(int offset, int length, int base) {
    return IntStream.range(0, length)
        .mapToObj(i -> "substring({0}, " + (offset + length - i) + ", 1)")
        .collect(Collectors.joining(", ", "bigint(conv(hex(concat(", ")), 16, " + base + "))"));
  }
}
