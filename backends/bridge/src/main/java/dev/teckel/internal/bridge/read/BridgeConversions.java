package dev.teckel.internal.bridge.read;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.structFrom;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.floorDiv;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Maps;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.List;

/**
 * Takes a value from the type that it was read as to the type of its column.
 *
 * @param isText whether the value is from a text file, where a binary is Base64
 */
record BridgeConversions(Origin origin, boolean isText) {
  static final long NANOS_IN_MICRO = 1000;

  /** Struct fields are matched by name. */
  Scalar convert(Scalar value, DataType stored, DataType target) {
    if (stored == SimpleType.NULL) {
      return nullOf(target);
    }
    if (value.type() == BINARY && stored == STRING) {
      return widen(AnnotatedTypes.uuid(value), target);
    }
    if (value.type().equals(target)) {
      return value;
    }
    if (stored instanceof ArrayType from && target instanceof ArrayType to) {
      return transform(
          value, (element, position) -> convert(element, from.element(), to.element()));
    }
    if (stored instanceof MapType from && target instanceof MapType to) {
      return let(
          value,
          map ->
              Maps.of(
                  convert(Maps.keys(map), new ArrayType(from.key()), new ArrayType(to.key())),
                  convert(
                      Maps.values(map), new ArrayType(from.value()), new ArrayType(to.value()))));
    }
    if (stored instanceof StructType from && target instanceof StructType to) {
      return structFrom(value, to, (whole, i) -> member(whole, from, to.fields().get(i)));
    }
    if (value.type() == STRING && isText) {
      return stored == STRING ? parse(value, target) : widen(parse(value, stored), target);
    }
    if (value.type() == LONG && stored != LONG) {
      return widen(Times.fromMicros(floorDiv(value, NANOS_IN_MICRO), stored), target);
    }
    return widen(value, target);
  }

  private Scalar member(Scalar struct, StructType from, StructType.Field wanted) {
    List<Integer> matches = Names.matches(wanted.name(), from.names());
    return matches.isEmpty()
        ? nullOf(wanted.type())
        : convert(
            field(struct, matches.get(0)), from.fields().get(matches.get(0)).type(), wanted.type());
  }

  private Scalar widen(Scalar value, DataType target) {
    if (value.type() == STRING && target == VARIANT) {
      return retype(value, target);
    }
    return value.type().equals(target) ? value : Casts.tryCast(value, target, origin);
  }

  /** From text that is known to be plain. */
  static Scalar parse(Scalar text, DataType type) {
    if (type == STRING || type == VARIANT || type == SimpleType.NULL) {
      return retype(text, type);
    }
    return op(type == BINARY ? Op.UNBASE64 : Op.PARSE, type, text);
  }
}
