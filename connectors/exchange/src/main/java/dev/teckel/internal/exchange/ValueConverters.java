package dev.teckel.internal.exchange;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Puts values together from the pieces that Parquet reads. Nothing is called for a NULL. */
final class ValueConverters {
  private ValueConverters() {}

  private static Converter of(Type stored, Consumer<Object> out) {
    DataType type = ParquetSchemas.typeOf(stored);
    if (type instanceof StructType) {
      return new Struct(stored.asGroupType(), out::accept);
    }
    if (type instanceof ArrayType || type instanceof MapType) {
      return new Repeated(stored.asGroupType(), out);
    }
    return type instanceof DecimalType decimal
        ? new Decimal(decimal.scale(), out)
        : new Plain(ParquetSchemas.unit(stored), out);
  }

  static final class Struct extends GroupConverter {
    private final Converter[] fields;
    private final Consumer<@Nullable Object[]> out;
    private @Nullable Object[] values = {};

    Struct(GroupType group, Consumer<@Nullable Object[]> out) {
      this.out = out;
      fields = new Converter[group.getFieldCount()];
      Arrays.setAll(fields, i -> of(group.getType(i), value -> values[i] = value));
    }

    @Override
    public Converter getConverter(int field) {
      return fields[field];
    }

    @Override
    public void start() {
      values = new Object[fields.length];
    }

    @Override
    public void end() {
      out.accept(values);
    }
  }

  private static final class Repeated extends GroupConverter {
    private final Converter item;
    private final Consumer<Object> out;
    private List<@Nullable Object> items = List.of();

    Repeated(GroupType group, Consumer<Object> out) {
      this.out = out;
      item =
          new Struct(
              group.getType(0).asGroupType(),
              fields -> items.add(fields.length == 1 ? fields[0] : fields));
    }

    @Override
    public Converter getConverter(int field) {
      return item;
    }

    @Override
    public void start() {
      items = new ArrayList<>();
    }

    @Override
    public void end() {
      out.accept(items);
    }
  }

  private static final class Decimal extends PrimitiveConverter {
    private final int scale;
    private final Consumer<Object> out;

    Decimal(int scale, Consumer<Object> out) {
      this.scale = scale;
      this.out = out;
    }

    @Override
    public void addInt(int value) {
      addLong(value);
    }

    @Override
    public void addLong(long value) {
      out.accept(BigDecimal.valueOf(value, scale));
    }

    @Override
    public void addBinary(Binary value) {
      out.accept(new BigDecimal(new BigInteger(value.getBytes()), scale));
    }
  }

  private static final class Plain extends PrimitiveConverter {
    private final TimeUnit unit;
    private final Consumer<Object> out;

    Plain(TimeUnit unit, Consumer<Object> out) {
      this.unit = unit;
      this.out = out;
    }

    @Override
    public void addBoolean(boolean value) {
      out.accept(value);
    }

    @Override
    public void addInt(int value) {
      out.accept(value);
    }

    @Override
    public void addLong(long value) {
      out.accept(
          unit == TimeUnit.MICROS
              ? value
              : unit == TimeUnit.NANOS
                  ? Math.floorDiv(value, 1000)
                  : Math.multiplyExact(value, 1000));
    }

    @Override
    public void addFloat(float value) {
      out.accept(value);
    }

    @Override
    public void addDouble(double value) {
      out.accept(value);
    }

    @Override
    public void addBinary(Binary value) {
      out.accept(value.getBytes());
    }
  }
}
