package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.anyOf;
import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Stores values in a column that has its type already, and fails where that would cut one. */
public final class Assignments {
  private final boolean byName;
  private final Origin at;

  private Assignments(boolean byName, Origin at) {
    this.byName = byName;
    this.at = at;
  }

  /**
   * The value as the column's type.
   *
   * @param byName whether the fields of structs are paired by name, and not by position
   */
  public static Scalar store(
      Scalar value, String column, DataType type, boolean byName, Origin at) {
    Assignments rules = new Assignments(byName, at);
    Scalar plain = rules.cast(value, type);
    if (rules.isCut(new Symbol(value.type()), type).equals(FALSE)) {
      return plain;
    }
    Failure cut =
        new Failure(
            at,
            ErrorCode.TYPE,
            "cannot store",
            "whole in column `" + column + "`, which is " + type,
            "give the column a wider type in the target's `schema`, or round or CAST the value first");
    return let(
        value,
        v -> ifElse(rules.isCut(v, type), cut.raise(Texts.of(v), type), rules.cast(v, type)));
  }

  private Scalar cast(Scalar value, DataType type) {
    return byName ? Structs.castByName(value, type, at) : Casts.cast(value, type, at);
  }

  /** True where the cast succeeds and loses something; the constant FALSE if it never does. */
  private Scalar isCut(Scalar value, DataType type) {
    DataType from = value.type();
    if (from.equals(type)) {
      return FALSE;
    }
    if (from instanceof ArrayType own && type instanceof ArrayType array) {
      return isCut(new Symbol(own.element()), array.element()).equals(FALSE)
          ? FALSE
          : anyOf(value, (item, position) -> isCut(item, array.element()));
    }
    if (from instanceof MapType && type instanceof MapType map) {
      Assignments entries = new Assignments(false, at);
      return any(
          List.of(
              entries.isCut(Maps.keys(value), new ArrayType(map.key())),
              entries.isCut(Maps.values(value), new ArrayType(map.value()))));
    }
    if (from instanceof StructType own && type instanceof StructType wanted) {
      return any(
          IntStream.range(0, own.fields().size())
              .mapToObj(
                  i ->
                      (byName ? Structs.partner(own.names().get(i), own, wanted) : Optional.of(i))
                          .map(place -> isCut(field(value, i), wanted.fields().get(place).type()))
                          .orElseGet(() -> isNotNull(field(value, i))))
              .toList());
    }
    if (from == STRING || from == VARIANT) {
      // The zeros at the start of a code such as 00501 are lost in any number.
      return any(
          List.of(
              from == STRING && type.isNumeric() ? matches(value, "^\\s*0[0-9]") : FALSE,
              wider(from, type)
                  .map(wide -> let(Casts.tryCast(value, wide, at), read -> isCut(read, type)))
                  .orElse(FALSE)));
    }
    if (from.isDateOrTimestamp() && type == TIME) {
      return isNotNull(value);
    }
    boolean mayCut =
        from.isNumeric()
            ? type == BOOLEAN || (type.isNumeric() && !isRoomFor(from, type))
            : (from.isDateOrTimestamp() && type == DATE) || (from == TIMESTAMP && type.isNumeric());
    return mayCut ? let(Casts.tryCast(value, type, at), kept -> differs(value, kept)) : FALSE;
  }

  /** Whether every digit is kept, unless the cast fails for the size of the value. */
  private static boolean isRoomFor(DataType from, DataType type) {
    if (type.isFloating()) {
      return type == DOUBLE && (from == FLOAT || (from.isWhole() && from != LONG));
    }
    return from.isWhole()
        || (from instanceof DecimalType own
            && own.scale() <= (type instanceof DecimalType wanted ? wanted.scale() : 0));
  }

  /** A float also keeps a number that it is written as, such as 19.99. */
  private Scalar differs(Scalar value, Scalar kept) {
    Scalar changed = not(same(Casts.tryCast(kept, value.type(), at), value));
    return kept.type() == FLOAT
        ? and(
            isNotNull(kept),
            changed,
            not(same(Casts.tryCast(Texts.of(kept), value.type(), at), value)))
        : and(isNotNull(kept), changed);
  }

  /** The type as which text shows what a cast to the given one would drop. */
  private static Optional<DataType> wider(DataType text, DataType type) {
    if (type instanceof DecimalType decimal) {
      int most = DecimalType.MAX_PRECISION;
      return Optional.of(new DecimalType(most, most - decimal.precision() + decimal.scale()));
    }
    if (type.isFloating()) {
      return Optional.of(type == FLOAT ? DOUBLE : LONG);
    }
    if (type.isWhole() && text == VARIANT) {
      return Optional.of(DOUBLE);
    }
    return type == DATE ? Optional.of(TIMESTAMP_NTZ) : Optional.empty();
  }

  private static Scalar any(List<Scalar> conditions) {
    List<Scalar> open = conditions.stream().filter(each -> !each.equals(FALSE)).toList();
    return open.isEmpty() ? FALSE : or(open);
  }
}
