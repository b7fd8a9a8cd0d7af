package dev.teckel.internal.files.read.parquet;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Widening;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How the types of Parquet files meet. Struct fields are matched by name, as columns are. */
final class ParquetTypes {
  private ParquetTypes() {}

  /** The type that holds the values of both. */
  static Optional<DataType> common(DataType a, DataType b) {
    return Widening.common(a, b, ParquetTypes::struct);
  }

  private static Optional<DataType> struct(StructType a, StructType b) {
    List<StructType.Field> fields = new ArrayList<>(a.fields());
    for (StructType.Field field : b.fields()) {
      List<Integer> matches = Names.matches(field.name(), a.names());
      if (matches.isEmpty()) {
        fields.add(field);
        continue;
      }
      StructType.Field known = fields.get(matches.get(0));
      Optional<DataType> type = common(known.type(), field.type());
      if (type.isEmpty()) {
        return Optional.empty();
      }
      fields.set(matches.get(0), new StructType.Field(known.name(), type.get()));
    }
    return Optional.of(new StructType(fields));
  }

  /**
   * Whether a declared type holds every value of a stored one. It may leave out fields of a struct.
   */
  static boolean holds(DataType declared, DataType stored) {
    if (declared instanceof StructType x && stored instanceof StructType y) {
      return x.fields().stream()
          .allMatch(
              field ->
                  Names.matches(field.name(), y.names()).stream()
                      .limit(1)
                      .allMatch(i -> holds(field.type(), y.fields().get(i).type())));
    }
    if (declared instanceof ArrayType x && stored instanceof ArrayType y) {
      return holds(x.element(), y.element());
    }
    if (declared instanceof MapType x && stored instanceof MapType y) {
      return holds(x.key(), y.key()) && holds(x.value(), y.value());
    }
    return (declared == SimpleType.TIMESTAMP_NTZ && stored == SimpleType.TIMESTAMP)
        || Widening.common(declared, stored).filter(declared::equals).isPresent();
  }

  /** Whether it depends on the values whether a cast between two types is exact. */
  static boolean needsCheck(DataType target, DataType stored) {
    if (target.isNumeric() && stored.isNumeric()) {
      return Widening.rounds(target, stored) || !holds(target, stored);
    }
    return target.isDateOrTimestamp() && stored.isDateOrTimestamp() && !holds(target, stored);
  }
}
