package dev.teckel.internal.exchange;

import dev.teckel.internal.common.Decoding;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.jspecify.annotations.Nullable;

/** Hands the values of one column to Parquet. */
record ValueWriters(RecordConsumer out, String column) {
  interface ValueWriter {
    void write(Object value);
  }

  /** A value under its name, which is left out where it is NULL. */
  record Field(RecordConsumer out, String name, int index, ValueWriter writer) {
    void write(@Nullable Object value) {
      if (value != null) {
        out.startField(name, index);
        writer.write(value);
        out.endField(name, index);
      }
    }
  }

  Field field(String name, int index, DataType type) {
    return new Field(out, name, index, of(type));
  }

  private ValueWriter of(DataType type) {
    if (type instanceof StructType struct) {
      Field[] fields = new Field[struct.fields().size()];
      Arrays.setAll(
          fields, i -> field(struct.fields().get(i).name(), i, struct.fields().get(i).type()));
      return group(fields);
    }
    if (type instanceof ArrayType array) {
      Field element = field("element", 0, array.element());
      return value -> repeated("list", (List<?>) value, element);
    }
    if (type instanceof MapType map) {
      Field key = field("key", 0, map.key());
      Field content = field("value", 1, map.value());
      return value -> {
        requireKeys((List<?>) value);
        repeated("key_value", (List<?>) value, key, content);
      };
    }
    if (type instanceof DecimalType decimal) {
      return decimal.precision() <= ParquetSchemas.DIGITS_IN_LONG
          ? value -> out.addLong(fitted(value, decimal).movePointRight(decimal.scale()).longValue())
          : value -> out.addBinary(padded(fitted(value, decimal).unscaledValue().toByteArray()));
    }
    if (type == SimpleType.STRING) {
      return value -> out.addBinary(text((byte[]) value));
    }
    return switch (ParquetSchemas.physical((SimpleType) type)) {
      case BOOLEAN -> value -> out.addBoolean((Boolean) value);
      case INT32 -> value -> out.addInteger((Integer) value);
      case INT64 -> value -> out.addLong((Long) value);
      case FLOAT -> value -> out.addFloat((Float) value);
      case DOUBLE -> value -> out.addDouble((Double) value);
      default -> value -> out.addBinary(Binary.fromConstantByteArray((byte[]) value));
    };
  }

  private Binary text(byte[] bytes) {
    if (!Decoding.isUtf8(bytes)) {
      throw new BadValue(column, "a string whose bytes are not UTF-8");
    }
    return Binary.fromConstantByteArray(bytes);
  }

  private ValueWriter group(Field[] fields) {
    return value -> {
      out.startGroup();
      for (int i = 0; i < fields.length; i++) {
        fields[i].write(((Object[]) value)[i]);
      }
      out.endGroup();
    };
  }

  /** The items of an array, which have one field, or the entries of a map, which have two. */
  private void repeated(String name, List<?> items, Field... fields) {
    out.startGroup();
    if (!items.isEmpty()) {
      out.startField(name, 0);
      for (Object item : items) {
        out.startGroup();
        for (int i = 0; i < fields.length; i++) {
          fields[i].write(fields.length == 1 ? item : ((Object[]) item)[i]);
        }
        out.endGroup();
      }
      out.endField(name, 0);
    }
    out.endGroup();
  }

  private void requireKeys(List<?> entries) {
    Set<Object> keys = new HashSet<>();
    for (Object entry : entries) {
      Object key = ((Object[]) entry)[0];
      if (key == null) {
        throw new BadValue(column, "a map with a NULL key");
      }
      if (!keys.add(key instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : key)) {
        throw new BadValue(column, "a map with a key twice");
      }
    }
  }

  private BigDecimal fitted(Object value, DecimalType type) {
    BigDecimal given = (BigDecimal) value;
    BigDecimal scaled = given.setScale(type.scale(), RoundingMode.DOWN);
    if (scaled.precision() > type.precision() || scaled.compareTo(given) != 0) {
      throw new BadValue(column, "`" + given.toPlainString() + "`, which is no " + type);
    }
    return scaled;
  }

  private static Binary padded(byte[] number) {
    byte[] bytes = new byte[ParquetSchemas.DECIMAL_BYTES];
    int padding = bytes.length - number.length;
    Arrays.fill(bytes, 0, padding, (byte) (number[0] < 0 ? -1 : 0));
    System.arraycopy(number, 0, bytes, padding, number.length);
    return Binary.fromConstantByteArray(bytes);
  }
}
