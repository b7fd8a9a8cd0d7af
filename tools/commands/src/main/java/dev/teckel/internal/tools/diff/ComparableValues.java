package dev.teckel.internal.tools.diff;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Brings a column's values into a type that they share with another's, and changes none of them.
 */
final class ComparableValues {
  private static final ExprBuilder MAKE = new ExprBuilder(Span.NONE);
  private static final List<DataType> WIDE_NUMBERS =
      List.of(
          new DecimalType(DecimalType.MAX_PRECISION, 0),
          new DecimalType(DecimalType.MAX_PRECISION, 18));
  private static final int LONG_DIGITS = 19;

  private ComparableValues() {}

  /**
   * @param asText whether even two numbers are compared by their spelling
   */
  static Expr of(StructType.Field field, DataType other, boolean asText) {
    DataType type = field.type();
    Expr value = MAKE.column(field.name());
    if (TypeTrees.isNested(type) || type == SimpleType.VARIANT) {
      return MAKE.call("to_json", sorted(value, type, 0));
    }
    if (type.equals(other) && type != SimpleType.STRING) {
      return value;
    }
    if (!asText
        && ((type.isNumeric() && other.isNumeric())
            || (type.isDateOrTimestamp() && other.isDateOrTimestamp()))) {
      return MAKE.call("coalesce", value, MAKE.cast(MAKE.text(null), other));
    }
    if (type == SimpleType.BINARY) {
      return MAKE.call(
          "coalesce",
          MAKE.tryCast(value, SimpleType.STRING),
          MAKE.call("concat", MAKE.text("X'"), MAKE.call("hex", value), MAKE.text("'")));
    }
    // `1.50` is the double 1.5, but `007` is not the number 7. `concat` lets text be ordered
    // that nearly has another type.
    boolean respelled =
        type == SimpleType.STRING
            ? (other.isNumeric() && !other.isWhole()) || other.isDateOrTimestamp()
            : asText && !type.isFloating() && (other.isFloating() || scale(other) > scale(type));
    Expr text = MAKE.call("concat", MAKE.cast(value, SimpleType.STRING), MAKE.text(""));
    return respelled ? MAKE.ifElse(survives(text, other), spelled(text, other), text) : text;
  }

  /** Whether some number of a column would change in the type that it shares with another. */
  static boolean losesDigits(NamedFrame<?> side, StructType.Field field, DataType other) {
    DataType type = field.type();
    if (!type.isNumeric() || type.isFloating() || !other.isNumeric()) {
      return false;
    }
    if (!other.isFloating()) {
      return wholeDigits(type) + scale(other) > DecimalType.MAX_PRECISION;
    }
    Expr text = MAKE.cast(MAKE.column(field.name()), SimpleType.STRING);
    Expr changed =
        MAKE.all(List.of(MAKE.isNotNull(text), MAKE.not(survives(text, SimpleType.DOUBLE))));
    return !side.where(changed)
        .select(Map.of("found", MAKE.bool(true)))
        .limit(1)
        .fetch(1)
        .values()
        .isEmpty();
  }

  private static int scale(DataType exact) {
    return exact instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  private static int wholeDigits(DataType exact) {
    return exact instanceof DecimalType decimal
        ? decimal.precision() - decimal.scale()
        : LONG_DIGITS;
  }

  private static Expr spelled(Expr value, DataType type) {
    return MAKE.cast(MAKE.tryCast(value, type), SimpleType.STRING);
  }

  /** Whether a text is a value of a type, with no digit and no time of day cut off. */
  private static Expr survives(Expr text, DataType type) {
    Expr other = spelled(text, type);
    List<Expr> tests = new ArrayList<>(List.of(MAKE.isNotNull(other)));
    for (DataType wide : type.isNumeric() ? WIDE_NUMBERS : List.of(SimpleType.TIMESTAMP)) {
      tests.add(
          MAKE.compare(
              MAKE.tryCast(text, wide),
              Expr.Binary.Operator.NULL_SAFE_EQUAL,
              MAKE.tryCast(other, wide)));
    }
    return MAKE.all(tests);
  }

  /**
   * A value with the fields of its structs and the entries of its maps in the order of their names.
   */
  private static Expr sorted(Expr value, DataType type, int depth) {
    String item = "item " + depth;
    if (type instanceof StructType struct && !struct.fields().isEmpty()) {
      Expr[] fields =
          sorted(struct).fields().stream()
              .flatMap(
                  field ->
                      Stream.of(
                          MAKE.text(field.name()),
                          sorted(
                              new Expr.Field(value, field.name(), Span.NONE), field.type(), depth)))
              .toArray(Expr[]::new);
      return MAKE.when(MAKE.isNotNull(value), MAKE.call("named_struct", fields));
    }
    if (type instanceof ArrayType array && TypeTrees.isNested(array.element())) {
      Expr element = sorted(MAKE.column(item), array.element(), depth + 1);
      return MAKE.call("transform", value, new Expr.Lambda(List.of(item), element, Span.NONE));
    }
    if (type instanceof MapType map) {
      Expr keys = MAKE.call("array_sort", MAKE.call("map_keys", value));
      Expr entry =
          sorted(new Expr.Index(value, MAKE.column(item), Span.NONE), map.value(), depth + 1);
      Expr values = MAKE.call("transform", keys, new Expr.Lambda(List.of(item), entry, Span.NONE));
      return MAKE.call("map_from_arrays", keys, values);
    }
    return value;
  }

  private static StructType sorted(StructType struct) {
    return new StructType(
        struct.fields().stream().sorted(Comparator.comparing(StructType.Field::name)).toList());
  }

  /** A type with the fields of its structs in the order of their names. */
  static DataType inOrder(DataType type) {
    DataType within = TypeTrees.withParts(type, ComparableValues::inOrder);
    return within instanceof StructType struct ? sorted(struct) : within;
  }
}
