package dev.teckel.internal.bridge.read;

import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.parquet.Leaf;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.type.DataType;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The types of a Parquet file where its footer knows better than an engine. */
final class AnnotatedTypes {
  private static final String BYTES = "binary";

  private AnnotatedTypes() {}

  /** A type as a child has described it, given the file's leaves from its first one on. */
  static Object refined(@Nullable Object wire, Iterator<Leaf> leaves) {
    return withLeaves(wire, own -> leaves.hasNext() ? refined(own, leaves.next()) : own);
  }

  private static Object refined(Object own, Leaf leaf) {
    if (leaf.arrowType().isPresent()) {
      return leaf.isInt32() ? "integer" : "long";
    }
    boolean bytes = own.equals(BYTES);
    return switch (leaf.annotation()) {
      case INT96 -> "timestamp";
      case DATE -> "date";
      // It is refused once it is used, and until then has the type that DuckDB gives it.
      case DECIMAL -> leaf.isWideDecimal() ? "double" : own;
      case ENUM -> bytes ? "string" : own;
      case JSON -> bytes ? "variant" : own;
      case UUID -> bytes ? WireTypes.UUID : own;
      default -> own;
    };
  }

  /**
   * What a column is read as: a UUID comes as its bytes, and a time in nanoseconds as their count.
   */
  static DataType readAs(StoredColumn column) {
    return column
        .nativeType()
        .flatMap(
            refined ->
                WireTypes.read(
                    withLeaves(
                        Wire.parse(refined),
                        leaf ->
                            leaf.equals(WireTypes.UUID)
                                ? BYTES
                                : leaf.toString().startsWith("nano_") ? "long" : leaf)))
        .orElse(column.type());
  }

  /** The usual text of sixteen bytes. */
  static Scalar uuid(Scalar bytes) {
    return Scalars.op(
        Op.REGEX_REPLACE,
        STRING,
        Scalars.op(Op.LOWER, STRING, Scalars.op(Op.HEX, STRING, bytes)),
        Scalars.text("^(.{8})(.{4})(.{4})(.{4})"),
        Scalars.text("\\1-\\2-\\3-\\4-"));
  }

  private static Object withLeaves(@Nullable Object wire, UnaryOperator<Object> change) {
    if (!(wire instanceof Map<?, ?> members) || members.containsKey("decimal")) {
      return change.apply(Objects.requireNonNull(wire));
    }
    if (members.get("map") instanceof List<?> sides) {
      return Map.of("map", sides.stream().map(side -> withLeaves(side, change)).toList());
    }
    if (members.get("struct") instanceof List<?> fields) {
      return Map.of(
          "struct",
          fields.stream()
              .map(Wire::list)
              .map(field -> List.of(Wire.string(field.get(0)), withLeaves(field.get(1), change)))
              .toList());
    }
    return Map.of("array", withLeaves(members.get("array"), change));
  }
}
