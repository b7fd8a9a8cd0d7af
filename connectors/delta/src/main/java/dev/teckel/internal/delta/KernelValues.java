package dev.teckel.internal.delta;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.MapValue;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of Kernel's batches, as exchange files take them. */
final class KernelValues {
  private KernelValues() {}

  /** Whether a row is not deleted. */
  static boolean isSelected(FilteredColumnarBatch batch, int row) {
    return batch
        .getSelectionVector()
        .map(selected -> !selected.isNullAt(row) && selected.getBoolean(row))
        .orElse(true);
  }

  static @Nullable Object at(ColumnVector vector, int row, DataType type) {
    if (vector.isNullAt(row)) {
      return null;
    }
    if (type instanceof StructType struct) {
      @Nullable Object[] fields = new Object[struct.fields().size()];
      for (int i = 0; i < fields.length; i++) {
        fields[i] = at(vector.getChild(i), row, struct.fields().get(i).type());
      }
      return fields;
    }
    if (type instanceof ArrayType array) {
      ArrayValue value = vector.getArray(row);
      List<@Nullable Object> items = new ArrayList<>();
      for (int i = 0; i < value.getSize(); i++) {
        items.add(at(value.getElements(), i, array.element()));
      }
      return items;
    }
    if (type instanceof MapType map) {
      MapValue value = vector.getMap(row);
      List<Object> entries = new ArrayList<>();
      for (int i = 0; i < value.getSize(); i++) {
        entries.add(
            new @Nullable Object[] {
              at(value.getKeys(), i, map.key()), at(value.getValues(), i, map.value())
            });
      }
      return entries;
    }
    if (type instanceof DecimalType) {
      return vector.getDecimal(row);
    }
    return switch ((SimpleType) type) {
      case BOOLEAN -> vector.getBoolean(row);
      case BYTE -> (int) vector.getByte(row);
      case SHORT -> (int) vector.getShort(row);
      case INTEGER, DATE -> vector.getInt(row);
      case LONG, TIMESTAMP, TIMESTAMP_NTZ -> vector.getLong(row);
      case FLOAT -> vector.getFloat(row);
      case DOUBLE -> vector.getDouble(row);
      case STRING -> vector.getString(row).getBytes(StandardCharsets.UTF_8);
      case BINARY -> vector.getBinary(row);
      default -> throw new IllegalArgumentException("no Delta table holds " + type);
    };
  }
}
