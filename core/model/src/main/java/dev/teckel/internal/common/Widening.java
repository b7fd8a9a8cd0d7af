package dev.teckel.internal.common;

import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The type that values of two types can both take (§10.2). A string meets only a string here. */
public final class Widening {
  private Widening() {}

  public static Optional<DataType> common(DataType a, DataType b) {
    return common(a, b, Widening::struct);
  }

  /** The same, with another rule for two structs, at whatever depth they meet. */
  public static Optional<DataType> common(
      DataType a, DataType b, BiFunction<StructType, StructType, Optional<DataType>> structs) {
    if (a.equals(b) || b == SimpleType.NULL) {
      return Optional.of(a);
    }
    if (a == SimpleType.NULL) {
      return Optional.of(b);
    }
    if (a.isNumeric() && b.isNumeric()) {
      return Optional.of(number(a, b));
    }
    if (a.isDateOrTimestamp() && b.isDateOrTimestamp()) {
      return Optional.of(later(a, b));
    }
    if (a.isInterval() && b.isInterval()) {
      boolean months = a == SimpleType.MONTH_INTERVAL || b == SimpleType.MONTH_INTERVAL;
      return Optional.of(months ? SimpleType.MIXED_INTERVAL : later(a, b));
    }
    if (a instanceof ArrayType x && b instanceof ArrayType y) {
      return common(x.element(), y.element(), structs).map(ArrayType::new);
    }
    if (a instanceof MapType x && b instanceof MapType y) {
      return common(x.key(), y.key(), structs)
          .flatMap(
              key -> common(x.value(), y.value(), structs).map(value -> new MapType(key, value)));
    }
    if (a instanceof StructType x && b instanceof StructType y) {
      return structs.apply(x, y);
    }
    return Optional.empty();
  }

  /** The narrowest decimal that holds every value of a whole or decimal type. */
  public static DecimalType asDecimal(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal;
    }
    int digits =
        type == SimpleType.BYTE
            ? 3
            : type == SimpleType.SHORT ? 5 : type == SimpleType.INTEGER ? 10 : 20;
    return new DecimalType(digits, 0);
  }

  /** Whether a number may lose digits in a type that is common to both. */
  public static boolean rounds(DataType to, DataType from) {
    return to.isFloating()
        ? from == SimpleType.LONG || from instanceof DecimalType
        : to instanceof DecimalType a && from instanceof DecimalType b && a.scale() < b.scale();
  }

  private static DataType number(DataType a, DataType b) {
    if (a.isFloating() || b.isFloating()) {
      return SimpleType.DOUBLE;
    }
    if (a.isWhole() && b.isWhole()) {
      return later(a, b);
    }
    DecimalType x = asDecimal(a);
    DecimalType y = asDecimal(b);
    int whole = Math.max(x.precision() - x.scale(), y.precision() - y.scale());
    // As in Spark, past 38 digits the fraction gives way to the whole part.
    int scale = Math.min(Math.max(x.scale(), y.scale()), DecimalType.MAX_PRECISION - whole);
    return new DecimalType(whole + scale, scale);
  }

  /** Within a family, simple types are declared from narrow to wide. */
  private static DataType later(DataType a, DataType b) {
    return ((SimpleType) a).compareTo((SimpleType) b) > 0 ? a : b;
  }

  private static Optional<DataType> struct(StructType a, StructType b) {
    if (a.fields().size() != b.fields().size()) {
      return Optional.empty();
    }
    List<StructType.Field> fields = new ArrayList<>();
    for (int i = 0; i < a.fields().size(); i++) {
      StructType.Field x = a.fields().get(i);
      StructType.Field y = b.fields().get(i);
      Optional<DataType> type = common(x.type(), y.type());
      if (type.isEmpty() || !x.name().equalsIgnoreCase(y.name())) {
        return Optional.empty();
      }
      fields.add(new StructType.Field(x.name(), type.get()));
    }
    return Optional.of(new StructType(fields));
  }
}
