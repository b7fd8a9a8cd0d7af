package dev.teckel.internal.plan.value;

import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Optional;

/** The casts that the language makes unasked. */
public final class Coercion {
  private Coercion() {}

  /** The values under the one type in which they meet, as the branches of a {@code CASE} do. */
  public static List<Scalar> unify(List<Scalar> values, Origin at) {
    boolean decimal = values.stream().anyMatch(value -> value.type() instanceof DecimalType);
    List<Scalar> exact =
        values.stream()
            .map(value -> decimal && value.type() == DOUBLE ? Constants.asDecimal(value) : value)
            .toList();
    DataType type = SimpleType.NULL;
    for (Scalar value : exact) {
      type = meet(type, value.type(), at);
    }
    DataType common = type;
    return exact.stream().map(value -> Casts.cast(value, common, at)).toList();
  }

  /** The type of a column that holds the values of two others. A string meets no number here. */
  public static Optional<DataType> stacked(DataType a, DataType b) {
    return Widening.common(a, b).or(() -> readAs(a, b)).or(() -> readAs(b, a));
  }

  public static DataType meet(DataType a, DataType b, Origin at) {
    return Widening.common(a, b)
        .or(() -> withString(a, b))
        .or(() -> withString(b, a))
        .orElseThrow(
            () ->
                Problems.mistyped(
                    at, "mixes " + a + " with " + b, "cast one side, so that both have one type"));
  }

  private static Optional<DataType> withString(DataType string, DataType other) {
    if (string instanceof ArrayType a && other instanceof ArrayType b) {
      return withString(a.element(), b.element()).map(ArrayType::new);
    }
    return string == STRING && other.isNumeric() ? Optional.of(DOUBLE) : readAs(string, other);
  }

  private static Optional<DataType> readAs(DataType string, DataType other) {
    boolean readable =
        other.isDateOrTimestamp() || other == BOOLEAN || other == TIME || other == BINARY;
    return string == STRING && readable ? Optional.of(other) : Optional.empty();
  }

  /** A value that must be true, false or NULL. */
  public static Scalar condition(Scalar value, Origin at) {
    if (value.type() != BOOLEAN && value.type() != SimpleType.NULL) {
      throw Problems.mistyped(
          at,
          "has " + value.type() + " where a condition is needed",
          "compare the value with something, as in `x > 0`");
    }
    return Casts.cast(value, BOOLEAN, at);
  }

  /** An operand of {@code AND}, {@code OR} or {@code NOT}, where a string is read as a boolean. */
  public static Scalar truth(Scalar value, Origin at) {
    return value.type() == STRING ? Casts.cast(value, BOOLEAN, at) : condition(value, at);
  }

  /** A number as it is, and a string or a bare NULL as a double. */
  public static Scalar numeric(Scalar value, Origin at) {
    if (value.type().isNumeric()) {
      return value;
    }
    if (value.type() != STRING && value.type() != SimpleType.NULL) {
      throw expected("a number", value, at);
    }
    return Casts.cast(value, DOUBLE, at);
  }

  /** A count or an index, as a long. */
  public static Scalar count(Scalar value, Origin at) {
    DataType type = value.type();
    if (!type.isWhole()
        && type != STRING
        && type != SimpleType.NULL
        && !(type instanceof DecimalType decimal && decimal.scale() == 0)) {
      throw expected("a whole number", value, at);
    }
    return Casts.cast(value, LONG, at);
  }

  /** Any value without parts, as a string. */
  public static Scalar string(Scalar value, Origin at) {
    if (TypeTrees.isNested(value.type())) {
      throw expected("a string", value, at);
    }
    return Casts.cast(value, STRING, at);
  }

  /** A date or timestamp as it is, and a string or a bare NULL under the given type. */
  public static Scalar moment(Scalar value, DataType forStrings, Origin at) {
    if (value.type().isDateOrTimestamp()) {
      return value;
    }
    if (value.type() != STRING && value.type() != SimpleType.NULL) {
      throw expected("a date or timestamp", value, at);
    }
    return Casts.cast(value, forStrings, at);
  }

  public static TeckelException expected(String kind, Scalar value, Origin at) {
    return Problems.mistyped(
        at,
        "has " + value.type() + " where " + kind + " is needed",
        "give " + kind + " here, with CAST if need be");
  }
}
