package dev.teckel.internal.avro;

import dev.teckel.internal.exchange.RowSink;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Writes one file, in which every value is a union of null and its type. */
final class AvroSink implements RowSink {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private interface Writer {
    void write(Object value, Encoder out) throws IOException;
  }

  private record Value(Schema schema, Writer writer) {
    Schema nullable() {
      return Schema.createUnion(Schema.create(Schema.Type.NULL), schema);
    }

    void writeNullable(@Nullable Object value, Encoder out) throws IOException {
      out.writeIndex(value == null ? 0 : 1);
      if (value != null) {
        writer.write(value, out);
      }
    }
  }

  private final DataFileWriter<Object> file;

  AvroSink(Path path, StructType schema, Codec codec) throws IOException {
    Value row = record(schema, null, "topLevelRecord", Optional.empty());
    file =
        new DataFileWriter<>(
            new DatumWriter<>() {
              @Override
              public void setSchema(Schema known) {}

              @Override
              public void write(Object value, Encoder out) throws IOException {
                row.writer().write(value, out);
              }
            });
    file.setFlushOnEveryBlock(false);
    file.setEncoder(block -> EncoderFactory.get().binaryEncoder(block, null));
    file.setCodec(codec(codec)).create(row.schema(), path.toFile());
  }

  private static CodecFactory codec(Codec codec) {
    return switch (codec) {
      case NONE -> CodecFactory.nullCodec();
      case DEFLATE -> CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL);
      case SNAPPY -> CodecFactory.snappyCodec();
      case ZSTD -> CodecFactory.zstandardCodec(CodecFactory.DEFAULT_ZSTANDARD_LEVEL, true);
      default -> throw new IllegalArgumentException("Avro has no codec " + codec);
    };
  }

  /** A nested record has its field's name in the namespace of its parent, as Spark's have. */
  private static Value record(
      StructType struct, @Nullable String space, String name, Optional<String> column) {
    String inner = space == null ? name : space + "." + name;
    List<Value> values = new ArrayList<>();
    List<Schema.Field> fields = new ArrayList<>();
    for (StructType.Field field : struct.fields()) {
      if (!NAME.matcher(field.name()).matches()) {
        throw new Unsupported(
            "`" + field.name() + "` is not a name that Avro allows",
            "rename it with letters from A to Z, digits and `_`, and no digit first");
      }
      Value value = of(field.type(), inner, field.name(), column.orElse(field.name()));
      values.add(value);
      fields.add(
          new Schema.Field(field.name(), value.nullable(), null, Schema.Field.NULL_DEFAULT_VALUE));
    }
    // No record may have the name of a primitive type.
    boolean reserved =
        Stream.of(Schema.Type.values()).anyMatch(type -> type.getName().equals(name));
    return new Value(
        Schema.createRecord(
            reserved ? "record" : name, null, reserved ? inner : space, false, fields),
        (value, out) -> {
          for (int i = 0; i < values.size(); i++) {
            values.get(i).writeNullable(((Object[]) value)[i], out);
          }
        });
  }

  private static Value of(DataType type, String space, String name, String column) {
    if (type instanceof StructType struct) {
      return record(struct, space, name, Optional.of(column));
    }
    if (type instanceof ArrayType array) {
      return array(of(array.element(), space, name, column));
    }
    if (type instanceof MapType map) {
      if (map.key() != SimpleType.STRING) {
        throw Unsupported.inOutput(
            column,
            "a map with keys of the type " + map.key(),
            "Avro",
            "cast it to map<string," + map.value() + ">");
      }
      return map(of(map.value(), space, name, column));
    }
    if (type instanceof DecimalType decimal) {
      return new Value(
          LogicalTypes.decimal(decimal.precision(), decimal.scale())
              .addToSchema(Schema.create(Schema.Type.BYTES)),
          (value, out) -> out.writeBytes(((BigDecimal) value).unscaledValue().toByteArray()));
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> plain(Schema.Type.BOOLEAN);
      case BYTE, SHORT, INTEGER -> plain(Schema.Type.INT);
      case LONG -> plain(Schema.Type.LONG);
      case FLOAT -> plain(Schema.Type.FLOAT);
      case DOUBLE -> plain(Schema.Type.DOUBLE);
      case BINARY -> plain(Schema.Type.BYTES);
      case DATE -> logical(Schema.Type.INT, LogicalTypes.date());
      case TIME -> logical(Schema.Type.LONG, LogicalTypes.timeMicros());
      case TIMESTAMP -> logical(Schema.Type.LONG, LogicalTypes.timestampMicros());
      case TIMESTAMP_NTZ -> logical(Schema.Type.LONG, LogicalTypes.localTimestampMicros());
      default -> plain(Schema.Type.STRING);
    };
  }

  private static Value plain(Schema.Type type) {
    return new Value(
        Schema.create(type),
        switch (type) {
          case BOOLEAN -> (value, out) -> out.writeBoolean((Boolean) value);
          case INT -> (value, out) -> out.writeInt((Integer) value);
          case LONG -> (value, out) -> out.writeLong((Long) value);
          case FLOAT -> (value, out) -> out.writeFloat((Float) value);
          case DOUBLE -> (value, out) -> out.writeDouble((Double) value);
          // A string is encoded as its bytes are.
          default -> (value, out) -> out.writeBytes((byte[]) value);
        });
  }

  private static Value logical(Schema.Type base, LogicalType type) {
    return new Value(type.addToSchema(Schema.create(base)), plain(base).writer());
  }

  private static Value array(Value element) {
    return new Value(
        Schema.createArray(element.nullable()),
        (value, out) -> {
          out.writeArrayStart();
          out.setItemCount(((List<?>) value).size());
          for (Object item : (List<?>) value) {
            out.startItem();
            element.writeNullable(item, out);
          }
          out.writeArrayEnd();
        });
  }

  private static Value map(Value content) {
    return new Value(
        Schema.createMap(content.nullable()),
        (value, out) -> {
          out.writeMapStart();
          out.setItemCount(((List<?>) value).size());
          for (Object entry : (List<?>) value) {
            out.startItem();
            out.writeBytes((byte[]) ((Object[]) entry)[0]);
            content.writeNullable(((Object[]) entry)[1], out);
          }
          out.writeMapEnd();
        });
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    file.append(row);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
