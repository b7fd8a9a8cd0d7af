package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Comparisons of values of any two types that meet. */
public final class Comparisons {
  private Comparisons() {}

  /** Applies one of the comparison operations, {@link Op#SAME} among them. */
  public static Scalar compare(Op op, Scalar left, Scalar right, Origin at) {
    if (isTextBesideNumber(left, right)) {
      return exactly(op, left, right, false, at);
    }
    if (isTextBesideNumber(right, left)) {
      return exactly(op, right, left, true, at);
    }
    if (isOrdering(op) && left.type() == DATE && isWithinDay(right)) {
      boolean earlier = op == Op.LESS || op == Op.LESS_OR_EQUAL;
      return op(
          earlier ? Op.LESS_OR_EQUAL : Op.GREATER, BOOLEAN, left, Casts.cast(right, DATE, at));
    }
    if (isOrdering(op) && right.type() == DATE && isWithinDay(left)) {
      boolean earlier = op == Op.LESS || op == Op.LESS_OR_EQUAL;
      return op(
          earlier ? Op.LESS : Op.GREATER_OR_EQUAL, BOOLEAN, Casts.cast(left, DATE, at), right);
    }
    List<Scalar> operands = meet(left, right, at);
    if (isOrdering(op)) {
      operands.forEach(operand -> Types.orderable(operand, at));
    }
    return op(op, BOOLEAN, operands);
  }

  public static Scalar in(Scalar value, List<Scalar> candidates, Origin at) {
    List<Scalar> operands = new ArrayList<>(List.of(value));
    for (Scalar candidate : candidates) {
      fitted(candidate, value).ifPresent(operands::add);
    }
    if (operands.size() > candidates.size()) {
      return op(Op.IN, BOOLEAN, operands);
    }
    return let(
        value,
        v ->
            or(candidates.stream().map(candidate -> compare(Op.EQUAL, v, candidate, at)).toList()));
  }

  private static boolean isOrdering(Op op) {
    return op != Op.EQUAL && op != Op.NOT_EQUAL && op != Op.SAME;
  }

  /** Whether it is a constant timestamp that lies between two dates. */
  public static boolean isWithinDay(Scalar value) {
    return value instanceof Scalar.Constant constant
        && value.type().isDateOrTimestamp()
        && Constants.moment(constant.value())
            .filter(moment -> !moment.toLocalTime().equals(LocalTime.MIDNIGHT))
            .isPresent();
  }

  private static boolean isTextBesideNumber(Scalar text, Scalar number) {
    return text.type() == STRING && number.type().isNumeric() && !number.type().isFloating();
  }

  /**
   * A constant takes the other side's type where it can, which leaves a column bare for the engine
   * to push down.
   */
  private static List<Scalar> meet(Scalar left, Scalar right, Origin at) {
    return fitted(right, left)
        .map(fit -> List.of(left, fit))
        .or(() -> fitted(left, right).map(fit -> List.of(fit, right)))
        .orElseGet(
            () ->
                Coercion.unify(
                    List.of(left, Casts.cast(right, namedAs(right.type(), left.type()), at)), at));
  }

  /** A type with the field names of another, since structs are compared by position. */
  private static DataType namedAs(DataType type, DataType model) {
    if (type instanceof ArrayType array && model instanceof ArrayType other) {
      return new ArrayType(namedAs(array.element(), other.element()));
    }
    if (type instanceof StructType struct
        && model instanceof StructType other
        && struct.fields().size() == other.fields().size()) {
      return TypeTrees.structOf(
          struct.fields().size(),
          other.names()::get,
          i -> namedAs(struct.fields().get(i).type(), other.fields().get(i).type()));
    }
    return type;
  }

  private static Optional<Scalar> fitted(Scalar constant, Scalar other) {
    DataType from = constant.type();
    DataType to = other.type();
    if (!(constant instanceof Scalar.Constant)) {
      return Optional.empty();
    }
    if (from == SimpleType.NULL) {
      return Optional.of(nullOf(to));
    }
    boolean loses =
        (to == FLOAT && from != FLOAT)
            || (to == DATE && isWithinDay(constant))
            || (to.isWhole() && from.isFloating());
    return loses ? Optional.empty() : Constants.convert(constant, to);
  }

  /** Doubles decide where they differ; where they do not, the digits that a double drops do. */
  private static Scalar exactly(Op op, Scalar text, Scalar number, boolean swapped, Origin at) {
    Optional<Scalar> literal = Constants.digits(text).flatMap(Constants::decimal);
    if (literal.isPresent()) {
      return swapped
          ? compare(op, number, literal.get(), at)
          : compare(op, literal.get(), number, at);
    }
    DecimalType narrow = Widening.asDecimal(number.type());
    DecimalType wide =
        new DecimalType(
            DecimalType.MAX_PRECISION,
            DecimalType.MAX_PRECISION - narrow.precision() + narrow.scale());
    UnaryOperator<Scalar> digits =
        string ->
            let(
                string,
                s ->
                    coalesce(
                        Casts.tryCast(Casts.tryCast(s, LONG, at), wide, at),
                        Casts.tryCast(s, wide, at)));
    if (op == Op.EQUAL) {
      // Two plain equalities, so that a join on them is still a hash join.
      return and(
          equal(Casts.cast(text, DOUBLE, at), Casts.cast(number, DOUBLE, at)),
          equal(digits.apply(text), Casts.cast(number, wide, at)));
    }
    BinaryOperator<Scalar> apply =
        (a, b) -> swapped ? op(op, BOOLEAN, b, a) : op(op, BOOLEAN, a, b);
    return let(
        text,
        number,
        (s, n) ->
            let(
                Casts.cast(s, DOUBLE, at),
                Casts.cast(n, DOUBLE, at),
                (a, b) ->
                    ifElse(
                        equal(a, b),
                        apply.apply(digits.apply(s), Casts.cast(n, wide, at)),
                        apply.apply(a, b))));
  }
}
