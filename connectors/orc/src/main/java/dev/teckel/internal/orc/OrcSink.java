package dev.teckel.internal.orc;

import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.RowSink;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;

/** Writes one file. It holds one stripe in memory. */
final class OrcSink implements RowSink {
  private static final long STRIPE_BYTES = 32 << 20;

  /** A batch of long strings or arrays is written before it has all of its rows. */
  private static final long BATCH_BYTES = 4 << 20;

  private static final long MICROS = 1_000_000;

  private interface Writer {
    void write(Object value, ColumnVector vector, int row);
  }

  private record Value(TypeDescription type, Writer writer) {
    void put(@Nullable Object value, ColumnVector vector, int row) {
      vector.isNull[row] = value == null;
      if (value == null) {
        vector.noNulls = false;
      } else {
        writer.write(value, vector, row);
      }
    }
  }

  private final List<Value> columns = new ArrayList<>();
  private final OutputStream bytes;
  private final org.apache.orc.Writer file;
  private final VectorizedRowBatch batch;
  private long batchBytes;

  OrcSink(Path path, StructType schema, Codec codec) throws IOException {
    TypeDescription row = TypeDescription.createStruct();
    for (StructType.Field field : schema.fields()) {
      Value column = of(field.type(), field.name());
      columns.add(column);
      row.addField(field.name(), column.type());
    }
    batch = row.createRowBatch();
    OneFile system = new OneFile(path.toFile());
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(system.getConf())
            .fileSystem(system)
            .setSchema(row)
            .compress(CompressionKind.valueOf(codec.name()))
            .stripeSize(STRIPE_BYTES)
            .blockPadding(false)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true);
    bytes = new BufferedOutputStream(Files.newOutputStream(path));
    options.physicalWriter(
        new PhysicalFsWriter(
            new FSDataOutputStream(bytes, null), options, new WriterEncryptionVariant[0]));
    file = OrcFile.createWriter(OneFile.NAME, options);
  }

  private Value of(DataType type, String column) {
    if (type instanceof StructType struct) {
      return struct(struct, column);
    }
    if (type instanceof ArrayType array) {
      return list(of(array.element(), column));
    }
    if (type instanceof MapType map) {
      return map(of(map.key(), column), of(map.value(), column));
    }
    if (type instanceof DecimalType decimal) {
      return new Value(
          TypeDescription.createDecimal()
              .withScale(decimal.scale())
              .withPrecision(decimal.precision()),
          (value, vector, row) ->
              ((DecimalColumnVector) vector).set(row, HiveDecimal.create((BigDecimal) value)));
    }
    return switch ((SimpleType) type) {
      case BOOLEAN ->
          new Value(
              TypeDescription.createBoolean(),
              (value, vector, row) ->
                  ((LongColumnVector) vector).vector[row] = (Boolean) value ? 1 : 0);
      case BYTE -> new Value(TypeDescription.createByte(), OrcSink::whole);
      case SHORT -> new Value(TypeDescription.createShort(), OrcSink::whole);
      case INTEGER -> new Value(TypeDescription.createInt(), OrcSink::whole);
      case LONG -> new Value(TypeDescription.createLong(), OrcSink::whole);
      case FLOAT -> new Value(TypeDescription.createFloat(), OrcSink::real);
      case DOUBLE -> new Value(TypeDescription.createDouble(), OrcSink::real);
      case BINARY -> new Value(TypeDescription.createBinary(), this::bytes);
      case DATE -> new Value(TypeDescription.createDate(), OrcSink::day);
      case TIMESTAMP_NTZ -> moment(TypeDescription.createTimestamp(), column);
      // Spark has no name for this type, and goes by its attribute.
      case TIMESTAMP ->
          moment(
              TypeDescription.createTimestampInstant()
                  .setAttribute(OrcValues.SPARK_TYPE, "timestamp"),
              column);
      case TIME -> throw Unsupported.inOutput(column, "a time", "ORC", "cast it to string");
      default -> new Value(TypeDescription.createString(), this::bytes);
    };
  }

  private static void whole(Object value, ColumnVector vector, int row) {
    ((LongColumnVector) vector).vector[row] = ((Number) value).longValue();
  }

  private static void real(Object value, ColumnVector vector, int row) {
    ((DoubleColumnVector) vector).vector[row] = ((Number) value).doubleValue();
  }

  private static void day(Object value, ColumnVector vector, int row) {
    ((DateColumnVector) vector).setUsingProlepticCalendar(true);
    whole(value, vector, row);
  }

  private void bytes(Object value, ColumnVector vector, int row) {
    byte[] content = (byte[]) value;
    ((BytesColumnVector) vector).setRef(row, content, 0, content.length);
    batchBytes += content.length;
  }

  private static Value moment(TypeDescription type, String column) {
    return new Value(
        type,
        (value, vector, row) -> {
          long micros = (Long) value;
          // ORC rounds the seconds of such a time up to 0, and every reader then adds its fraction.
          if (micros < 0 && micros >= -MICROS + 1000) {
            throw new BadValue(
                column, "a time within the last second of 1969, which ORC would move by a second");
          }
          TimestampColumnVector times = (TimestampColumnVector) vector;
          times.setIsUTC(true);
          times.setUsingProlepticCalendar(true);
          times.time[row] = Math.floorDiv(micros, 1000);
          times.nanos[row] = (int) Math.floorMod(micros, MICROS) * 1000;
        });
  }

  private Value struct(StructType struct, String column) {
    TypeDescription type = TypeDescription.createStruct();
    List<Value> fields = struct.fields().stream().map(field -> of(field.type(), column)).toList();
    for (int i = 0; i < fields.size(); i++) {
      type.addField(struct.names().get(i), fields.get(i).type());
    }
    return new Value(
        type,
        (value, vector, row) -> {
          for (int i = 0; i < fields.size(); i++) {
            fields.get(i).put(((Object[]) value)[i], ((StructColumnVector) vector).fields[i], row);
          }
        });
  }

  private Value list(Value element) {
    return new Value(
        TypeDescription.createList(element.type()),
        (value, vector, row) -> {
          ListColumnVector list = (ListColumnVector) vector;
          int next = makeRoom(list, row, ((List<?>) value).size(), list.child);
          for (Object item : (List<?>) value) {
            element.put(item, list.child, next++);
          }
        });
  }

  private Value map(Value key, Value content) {
    return new Value(
        TypeDescription.createMap(key.type(), content.type()),
        (value, vector, row) -> {
          MapColumnVector map = (MapColumnVector) vector;
          int next = makeRoom(map, row, ((List<?>) value).size(), map.keys, map.values);
          for (Object entry : (List<?>) value) {
            key.put(((Object[]) entry)[0], map.keys, next);
            content.put(((Object[]) entry)[1], map.values, next++);
          }
        });
  }

  /** Gives the position of the first of a row's items. */
  private int makeRoom(
      MultiValuedColumnVector lists, int row, int count, ColumnVector... children) {
    int first = lists.childCount;
    lists.offsets[row] = first;
    lists.lengths[row] = count;
    lists.childCount += count;
    batchBytes += (long) Long.BYTES * count;
    for (ColumnVector child : children) {
      if (child.isNull.length < lists.childCount) {
        child.ensureSize(2 * lists.childCount, true);
      }
    }
    return first;
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    for (int i = 0; i < row.length; i++) {
      columns.get(i).put(row[i], batch.cols[i], batch.size);
    }
    if (++batch.size == batch.getMaxSize() || batchBytes > BATCH_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (batch.size > 0) {
      file.addRowBatch(batch);
    }
    batch.reset();
    batchBytes = 0;
  }

  @Override
  public void close() throws IOException {
    try (bytes;
        file) {
      flush();
    }
  }
}
