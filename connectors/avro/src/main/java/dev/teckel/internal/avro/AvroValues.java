package dev.teckel.internal.avro;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Gives the schema of one column our type, and a way to decode its values. */
final class AvroValues {
  interface Reader {
    @Nullable Object read(Decoder in) throws IOException;
  }

  record Value(DataType type, Reader reader) {}

  private interface Bytes {
    byte[] read(Decoder in) throws IOException;
  }

  private static final long MICROS_IN_DAY = 86_400_000_000L;

  /** From these on, Spark's old calendar and time zones agree with today's. */
  private static final long FIRST_SURE_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  private static final long FIRST_SURE_MICRO =
      LocalDate.of(1900, 1, 1).toEpochDay() * MICROS_IN_DAY;

  private final String column;
  private final boolean julian;
  private final BiConsumer<String, Instant> nanoseconds;
  private final List<Schema> around = new ArrayList<>();

  /** With {@code julian}, the file was written in the calendar of Spark 2. */
  AvroValues(String column, boolean julian, BiConsumer<String, Instant> nanoseconds) {
    this.column = column;
    this.julian = julian;
    this.nanoseconds = nanoseconds;
  }

  Value of(Schema schema) {
    if (schema.getType() == Schema.Type.RECORD && around.contains(schema)) {
      throw Unsupported.inFile(column, "a record within itself");
    }
    if (around.size() > Limits.VALUE_NESTING) {
      throw Unsupported.inFile(column, "values that are nested too deeply");
    }
    around.add(schema);
    Value value = logical(schema).orElseGet(() -> plain(schema));
    around.remove(around.size() - 1);
    return value;
  }

  private Value plain(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> new Value(SimpleType.STRING, in -> null);
      case BOOLEAN -> new Value(SimpleType.BOOLEAN, Decoder::readBoolean);
      case INT -> new Value(SimpleType.INTEGER, Decoder::readInt);
      case LONG -> new Value(SimpleType.LONG, Decoder::readLong);
      case FLOAT -> new Value(SimpleType.FLOAT, Decoder::readFloat);
      case DOUBLE -> new Value(SimpleType.DOUBLE, Decoder::readDouble);
      case STRING -> new Value(SimpleType.STRING, AvroValues::bytes);
      case BYTES, FIXED -> new Value(SimpleType.BINARY, bytesOf(schema)::read);
      case ENUM -> {
        List<byte[]> symbols = schema.getEnumSymbols().stream().map(AvroValues::utf8).toList();
        yield new Value(SimpleType.STRING, in -> symbols.get(in.readEnum()));
      }
      case ARRAY -> array(of(schema.getElementType()));
      case MAP -> map(of(schema.getValueType()));
      case RECORD -> record(schema.getFields());
      case UNION -> union(schema.getTypes());
    };
  }

  /** As the specification asks, a logical type that is unknown or malformed is its base type. */
  private Optional<Value> logical(Schema schema) {
    String spark = schema.getProp("spark.sql.catalyst.type");
    if (spark != null && spark.startsWith("interval")) {
      throw Unsupported.inFile(column, "an " + spark + " of Spark");
    }
    String name = Objects.toString(schema.getProp("logicalType"), "");
    DataType instant = name.startsWith("local-") ? SimpleType.TIMESTAMP_NTZ : SimpleType.TIMESTAMP;
    return Optional.ofNullable(
        switch (schema.getType().getName() + " " + name) {
          case "int date" -> new Value(SimpleType.DATE, in -> day(in.readInt()));
          case "int time-millis" -> new Value(SimpleType.TIME, in -> time(in.readInt() * 1000L));
          case "long time-micros" -> new Value(SimpleType.TIME, in -> time(in.readLong()));
          case "long timestamp-millis", "long local-timestamp-millis" ->
              new Value(instant, in -> moment(fromMillis(in.readLong())));
          case "long timestamp-micros", "long local-timestamp-micros" ->
              new Value(instant, in -> moment(in.readLong()));
          case "long timestamp-nanos", "long local-timestamp-nanos" ->
              new Value(instant, in -> fromNanos(in.readLong()));
          case "bytes decimal", "fixed decimal" -> decimal(schema);
          case "fixed uuid" ->
              schema.getFixedSize() == 16 ? new Value(SimpleType.STRING, AvroValues::uuid) : null;
          case "bytes big-decimal", "fixed duration" ->
              throw Unsupported.inFile(column, "a " + name);
          default -> null;
        });
  }

  private int day(int day) {
    if (julian && day < FIRST_SURE_DAY) {
      throw new BadValue(column, "a date before 1582-10-15 in the Julian calendar of Spark 2");
    }
    return day;
  }

  private long moment(long micros) {
    if (julian && micros < FIRST_SURE_MICRO) {
      throw new BadValue(column, "a time before 1900 in the Julian calendar of Spark 2");
    }
    return micros;
  }

  private long time(long micros) {
    if (micros < 0 || micros >= MICROS_IN_DAY) {
      throw new BadValue(column, "a time that is outside the day");
    }
    return micros;
  }

  private long fromMillis(long millis) {
    if (millis > Long.MAX_VALUE / 1000 || millis < Long.MIN_VALUE / 1000) {
      throw new BadValue(column, "a timestamp that is out of range");
    }
    return millis * 1000;
  }

  private long fromNanos(long nanos) {
    if (nanos % 1000 != 0) {
      nanoseconds.accept(column, Instant.ofEpochSecond(0, nanos));
    }
    return Math.floorDiv(nanos, 1000);
  }

  private @Nullable Value decimal(Schema schema) {
    if (!(schema.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
      return null;
    }
    if (decimal.getPrecision() > DecimalType.MAX_PRECISION) {
      throw Unsupported.inFile(column, "a decimal of " + decimal.getPrecision() + " digits");
    }
    Bytes bytes = bytesOf(schema);
    return new Value(
        new DecimalType(decimal.getPrecision(), decimal.getScale()),
        in -> new BigDecimal(new BigInteger(bytes.read(in)), decimal.getScale()));
  }

  private static Bytes bytesOf(Schema schema) {
    return schema.getType() == Schema.Type.FIXED
        ? in -> fixed(in, schema.getFixedSize())
        : AvroValues::bytes;
  }

  /** A block is decoded from memory, so a length can be checked before room is made for it. */
  private static byte[] bytes(Decoder in) throws IOException {
    return fixed(in, in.readLong());
  }

  private static byte[] fixed(Decoder in, long length) throws IOException {
    if (length < 0 || length > ((BinaryDecoder) in).inputStream().available()) {
      throw new IOException("a value is longer than its block");
    }
    byte[] bytes = new byte[(int) length];
    in.readFixed(bytes);
    return bytes;
  }

  private static byte[] uuid(Decoder in) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(fixed(in, 16));
    return utf8(new UUID(bytes.getLong(), bytes.getLong()).toString());
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static Value array(Value element) {
    return new Value(
        new ArrayType(element.type()),
        in -> {
          List<@Nullable Object> items = new ArrayList<>();
          for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
            for (long i = 0; i < count; i++) {
              items.add(element.reader().read(in));
            }
          }
          return items;
        });
  }

  private static Value map(Value value) {
    return new Value(
        new MapType(SimpleType.STRING, value.type()),
        in -> {
          List<Object> entries = new ArrayList<>();
          for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
            for (long i = 0; i < count; i++) {
              entries.add(new @Nullable Object[] {bytes(in), value.reader().read(in)});
            }
          }
          return entries;
        });
  }

  private Value record(List<Schema.Field> fields) {
    if (fields.isEmpty()) {
      throw Unsupported.inFile(column, "a record without fields");
    }
    List<Value> values = fields.stream().map(field -> of(field.schema())).toList();
    return new Value(
        TypeTrees.structOf(fields, Schema.Field::name, field -> values.get(field.pos()).type()),
        in -> {
          @Nullable Object[] struct = new Object[values.size()];
          for (int i = 0; i < struct.length; i++) {
            struct[i] = values.get(i).reader().read(in);
          }
          return struct;
        });
  }

  /** As in Spark: the one type beside null, the wider of two numbers, or else a struct. */
  private Value union(List<Schema> branches) {
    List<Value> values = branches.stream().map(this::of).toList();
    List<Integer> members =
        IntStream.range(0, branches.size())
            .filter(i -> branches.get(i).getType() != Schema.Type.NULL)
            .boxed()
            .toList();
    List<DataType> types = members.stream().map(i -> values.get(i).type()).toList();
    Reader any = in -> values.get(in.readIndex()).reader().read(in);
    if (types.size() < 2) {
      return new Value(types.isEmpty() ? SimpleType.STRING : types.get(0), any);
    }
    if (types.size() == 2 && types.stream().allMatch(DataType::isWhole)) {
      return new Value(
          SimpleType.LONG, in -> any.read(in) instanceof Number whole ? whole.longValue() : null);
    }
    if (types.size() == 2 && types.stream().allMatch(DataType::isFloating)) {
      return new Value(
          SimpleType.DOUBLE, in -> any.read(in) instanceof Number real ? real.doubleValue() : null);
    }
    return new Value(
        TypeTrees.structOf(types.size(), i -> "member" + i, types::get),
        in -> {
          int branch = in.readIndex();
          Object value = values.get(branch).reader().read(in);
          if (value == null) {
            return null;
          }
          Object[] struct = new Object[types.size()];
          struct[members.indexOf(branch)] = value;
          return struct;
        });
  }
}
