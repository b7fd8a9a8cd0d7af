package dev.teckel.internal.orc;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Gives the type of one column as ours, and a way to take its values from a batch. */
final class OrcValues {
  /** The attribute in which Spark keeps the types that ORC lacks. */
  static final String SPARK_TYPE = "spark.sql.catalyst.type";

  private static final long MICROS = 1_000_000;
  private static final int NANOS_IN_MILLI = 1_000_000;

  /** ORC counts seconds from this time on the writer's wall. */
  private static final LocalDateTime BASE = LocalDateTime.of(2015, 1, 1, 0, 0);

  /** From here on, the two sets of rules that Java has for a zone agree. */
  private static final long FIRST_SURE_MICRO =
      LocalDateTime.of(1900, 1, 1, 0, 0).toEpochSecond(ZoneOffset.UTC) * MICROS;

  interface Reader {
    Object read(ColumnVector vector, int row);
  }

  record Value(DataType type, Reader reader) {
    @Nullable Object at(ColumnVector vector, int row) {
      int index = vector.isRepeating ? 0 : row;
      if (!vector.noNulls && vector.isNull[index]) {
        return null;
      }
      // ORC 2.3 calls a batch of 0.0 and -0.0 repeating, but fills it all the same.
      return reader.read(vector, vector instanceof DoubleColumnVector ? row : index);
    }
  }

  private final String column;
  private final Optional<TimeZone> sparkZone;
  private final BiConsumer<String, Instant> nanoseconds;

  OrcValues(String column, Optional<TimeZone> sparkZone, BiConsumer<String, Instant> nanoseconds) {
    this.column = column;
    this.sparkZone = sparkZone;
    this.nanoseconds = nanoseconds;
  }

  Value of(TypeDescription stored) {
    return of(stored, 1);
  }

  private Value of(TypeDescription stored, int depth) {
    if (depth > Limits.VALUE_NESTING) {
      throw Unsupported.inFile(column, "values that are nested too deeply");
    }
    String spark = Objects.toString(stored.getAttributeValue(SPARK_TYPE), "");
    if (spark.startsWith("interval") || spark.matches("time(\\(.*)?")) {
      throw Unsupported.inFile(column, "Spark's " + spark);
    }
    List<Value> parts =
        Objects.requireNonNullElse(stored.getChildren(), List.<TypeDescription>of()).stream()
            .map(part -> of(part, depth + 1))
            .toList();
    return switch (stored.getCategory()) {
      case BOOLEAN -> new Value(SimpleType.BOOLEAN, (vector, row) -> whole(vector, row) != 0);
      case BYTE -> integer(SimpleType.BYTE);
      case SHORT -> integer(SimpleType.SHORT);
      case INT -> integer(SimpleType.INTEGER);
      case DATE -> integer(SimpleType.DATE);
      case LONG ->
          new Value(
              spark.equals("timestamp_ntz") ? SimpleType.TIMESTAMP_NTZ : SimpleType.LONG,
              OrcValues::whole);
      case FLOAT -> new Value(SimpleType.FLOAT, (vector, row) -> (float) real(vector, row));
      case DOUBLE -> new Value(SimpleType.DOUBLE, OrcValues::real);
      case STRING, VARCHAR, CHAR -> new Value(SimpleType.STRING, OrcValues::bytes);
      case BINARY, Geometry, Geography -> new Value(SimpleType.BINARY, OrcValues::bytes);
      case DECIMAL ->
          new Value(
              new DecimalType(stored.getPrecision(), stored.getScale()),
              (vector, row) ->
                  ((DecimalColumnVector) vector).vector[row].getHiveDecimal().bigDecimalValue());
      case TIMESTAMP_INSTANT -> new Value(SimpleType.TIMESTAMP, this::micros);
      case TIMESTAMP ->
          sparkZone
              .map(this::sparkInstant)
              .orElse(new Value(SimpleType.TIMESTAMP_NTZ, this::micros));
      case LIST -> list(parts.get(0));
      case MAP -> map(parts.get(0), parts.get(1));
      case STRUCT -> struct(ColumnUnion.distinct(stored.getFieldNames()), parts);
      case UNION -> union(parts);
    };
  }

  private static long whole(ColumnVector vector, int row) {
    return ((LongColumnVector) vector).vector[row];
  }

  private static Value integer(DataType type) {
    return new Value(type, (vector, row) -> Math.toIntExact(whole(vector, row)));
  }

  private static double real(ColumnVector vector, int row) {
    return ((DoubleColumnVector) vector).vector[row];
  }

  private static byte[] bytes(ColumnVector vector, int row) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    return bytes.length[row] == 0
        ? new byte[0]
        : Arrays.copyOfRange(
            bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]);
  }

  private long micros(ColumnVector vector, int row) {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    // Before 1970, PyArrow's nanoseconds are negative, and count back from the next second.
    long seconds = Math.floorDiv(times.time[row] - times.nanos[row] / NANOS_IN_MILLI, 1000);
    if (times.nanos[row] % 1000 != 0) {
      nanoseconds.accept(column, Instant.ofEpochSecond(seconds, times.nanos[row]));
    }
    return Math.multiplyExact(seconds, MICROS) + Math.floorDiv(times.nanos[row], 1000);
  }

  /** The count was read from the base in UTC, and is moved to the base in the writer's zone. */
  private Value sparkInstant(TimeZone zone) {
    ZoneRules rules = zone.toZoneId().getRules();
    long offset = rules.getOffset(BASE).getTotalSeconds() * MICROS;
    return new Value(
        SimpleType.TIMESTAMP,
        (vector, row) -> {
          long micros = micros(vector, row);
          // Seconds with a fraction are rounded up before 1970, and the move may cross that line.
          long rounding = ((TimestampColumnVector) vector).nanos[row] < NANOS_IN_MILLI ? 0 : MICROS;
          long moved = micros + (micros < 0 ? rounding : 0) - offset;
          if (moved < FIRST_SURE_MICRO && !rules.isFixedOffset()) {
            throw new BadValue(
                column,
                "a time before 1900, which Spark has moved by the old offsets of " + zone.getID());
          }
          return moved - (moved < 0 ? rounding : 0);
        });
  }

  private static Value list(Value element) {
    return new Value(
        new ArrayType(element.type()),
        (vector, row) ->
            items(vector, row, item -> element.at(((ListColumnVector) vector).child, item)));
  }

  private static Value map(Value key, Value value) {
    return new Value(
        new MapType(key.type(), value.type()),
        (vector, row) -> {
          MapColumnVector map = (MapColumnVector) vector;
          return items(
              map,
              row,
              item -> new @Nullable Object[] {key.at(map.keys, item), value.at(map.values, item)});
        });
  }

  private static List<@Nullable Object> items(
      ColumnVector vector, int row, IntFunction<@Nullable Object> item) {
    MultiValuedColumnVector lists = (MultiValuedColumnVector) vector;
    List<@Nullable Object> items = new ArrayList<>();
    for (int i = 0; i < lists.lengths[row]; i++) {
      items.add(item.apply((int) lists.offsets[row] + i));
    }
    return items;
  }

  private Value struct(List<String> names, List<Value> fields) {
    return new Value(
        structType(names::get, fields),
        (vector, row) -> {
          @Nullable Object[] struct = new Object[fields.size()];
          for (int i = 0; i < struct.length; i++) {
            struct[i] = fields.get(i).at(((StructColumnVector) vector).fields[i], row);
          }
          return struct;
        });
  }

  private Value union(List<Value> members) {
    return new Value(
        structType(i -> "member" + i, members),
        (vector, row) -> {
          UnionColumnVector union = (UnionColumnVector) vector;
          @Nullable Object[] struct = new Object[members.size()];
          int tag = union.tags[row];
          struct[tag] = members.get(tag).at(union.fields[tag], row);
          return struct;
        });
  }

  private StructType structType(IntFunction<String> name, List<Value> fields) {
    if (fields.isEmpty()) {
      throw Unsupported.inFile(column, "a struct without fields");
    }
    return TypeTrees.structOf(fields.size(), name, i -> fields.get(i).type());
  }
}
