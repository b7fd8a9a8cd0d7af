package dev.teckel.internal.bridge;

import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Types as the child knows them: a name, {@code {"decimal": [p, s]}}, {@code {"array": t}}, {@code
 * {"map": [k, v]}} or {@code {"struct": [[name, t], …]}}.
 */
public final class WireTypes {
  /** A string that a file holds as sixteen bytes. */
  public static final String UUID = "uuid";

  /** What a child calls the types that a file can have and a plan cannot. */
  private static final Map<String, DataType> STORED =
      Map.of(
          "nano_timestamp",
          TIMESTAMP,
          "nano_timestamp_ntz",
          TIMESTAMP_NTZ,
          "nano_time",
          TIME,
          UUID,
          STRING);

  private WireTypes() {}

  /**
   * The type that holds a value: a count for an interval, and a string for a variant or a bare
   * NULL.
   */
  public static DataType physical(DataType type) {
    if (!(type instanceof SimpleType simple)) {
      return TypeTrees.withParts(type, WireTypes::physical);
    }
    return switch (simple) {
      case NULL, VARIANT -> STRING;
      case MONTH_INTERVAL -> INTEGER;
      case DAY_INTERVAL, TIME_INTERVAL -> LONG;
      case MIXED_INTERVAL ->
          new StructType(
              List.of(
                  new StructType.Field("months", INTEGER), new StructType.Field("micros", LONG)));
      default -> type;
    };
  }

  /** The physical type. */
  public static Object of(DataType type) {
    return exactly(physical(type));
  }

  /** The same, but a variant stays {@code "variant"}, which a file can mark as JSON. */
  public static Object exactly(DataType type) {
    if (type instanceof DecimalType decimal) {
      return Map.of("decimal", List.of(decimal.precision(), decimal.scale()));
    }
    if (type instanceof ArrayType array) {
      return Map.of("array", exactly(array.element()));
    }
    if (type instanceof MapType map) {
      return Map.of("map", List.of(exactly(map.key()), exactly(map.value())));
    }
    if (type instanceof StructType struct) {
      return Map.of(
          "struct",
          struct.fields().stream()
              .map(field -> List.of(field.name(), exactly(field.type())))
              .toList());
    }
    return ((SimpleType) (type == SimpleType.NULL ? STRING : type)).name().toLowerCase(Locale.ROOT);
  }

  /**
   * A type that a child has described, which may also be {@code null}, {@code variant}, or a kind
   * of time after {@code nano_}. Nothing if it holds any other name.
   */
  public static Optional<DataType> read(@Nullable Object wire) {
    if (wire instanceof String name) {
      return Optional.ofNullable(STORED.get(name))
          .or(
              () ->
                  Stream.of(SimpleType.values())
                      .filter(type -> type.name().toLowerCase(Locale.ROOT).equals(name))
                      .findFirst());
    }
    Map<?, ?> members = Wire.map(wire);
    if (members.get("decimal") instanceof List<?> digits) {
      long precision = Wire.number(digits.get(0));
      long scale = Wire.number(digits.get(1));
      return precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision
          ? Optional.empty()
          : Optional.of(new DecimalType((int) precision, (int) scale));
    }
    if (members.get("map") instanceof List<?> sides) {
      return read(sides.get(0))
          .flatMap(key -> read(sides.get(1)).map(value -> new MapType(key, value)));
    }
    if (members.get("struct") instanceof List<?> pairs) {
      List<StructType.Field> fields = new ArrayList<>();
      pairs.stream()
          .map(Wire::list)
          .forEach(
              pair ->
                  read(pair.get(1))
                      .ifPresent(
                          type ->
                              fields.add(new StructType.Field(Wire.string(pair.get(0)), type))));
      return fields.size() == pairs.size() ? Optional.of(new StructType(fields)) : Optional.empty();
    }
    return read(members.get("array")).map(ArrayType::new);
  }
}
