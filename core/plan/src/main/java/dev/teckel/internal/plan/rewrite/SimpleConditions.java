package dev.teckel.internal.plan.rewrite;

import static dev.teckel.model.type.SimpleType.BOOLEAN;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The conditions that a source can be asked: a column compared with constants of its type, or
 * tested for NULL, and any {@code AND} or {@code OR} of those. The column comes first, and {@code
 * NOT} stands only before {@code IS NULL}.
 */
public final class SimpleConditions {
  private static final List<Op> COMPARISONS =
      List.of(Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.GREATER_OR_EQUAL, Op.GREATER, Op.LESS_OR_EQUAL);
  private static final List<Op> NEGATED =
      List.of(Op.NOT_EQUAL, Op.EQUAL, Op.GREATER_OR_EQUAL, Op.LESS, Op.LESS_OR_EQUAL, Op.GREATER);
  private static final List<Op> SWAPPED =
      List.of(Op.EQUAL, Op.NOT_EQUAL, Op.GREATER, Op.LESS_OR_EQUAL, Op.LESS, Op.GREATER_OR_EQUAL);

  private SimpleConditions() {}

  /** One that is true of exactly the same rows, if there is one. */
  public static Optional<Scalar> of(Scalar condition) {
    return of(condition, false);
  }

  private static Optional<Scalar> of(Scalar condition, boolean negated) {
    if (condition instanceof Symbol flag) {
      return comparison(Op.EQUAL, flag, Scalars.TRUE, negated);
    }
    if (!(condition instanceof Scalar.Call call)) {
      return Optional.empty();
    }
    List<Scalar> operands = call.arguments();
    return switch (call.op()) {
      case NOT -> of(operands.get(0), !negated);
      case AND, OR ->
          joined(
              (call.op() == Op.AND) == negated, operands.stream().map(part -> of(part, negated)));
      case IS_NULL ->
          Optional.of(negated ? call(Op.NOT, List.of(call)) : call)
              .filter(test -> operands.get(0) instanceof Symbol);
      case IN ->
          joined(
                  !negated,
                  operands.stream()
                      .skip(1)
                      .map(value -> comparison(Op.EQUAL, operands.get(0), value, negated)))
              .map(each -> negated ? each : call);
      default ->
          COMPARISONS.contains(call.op())
              ? comparison(call.op(), operands.get(0), operands.get(1), negated)
              : Optional.empty();
    };
  }

  private static Optional<Scalar> joined(boolean any, Stream<Optional<Scalar>> parts) {
    List<Optional<Scalar>> all = parts.toList();
    return all.contains(Optional.<Scalar>empty())
        ? Optional.empty()
        : Optional.of(call(any ? Op.OR : Op.AND, all.stream().map(Optional::orElseThrow).toList()));
  }

  private static Optional<Scalar> comparison(Op op, Scalar left, Scalar right, boolean negated) {
    if (right instanceof Symbol && !(left instanceof Symbol)) {
      return comparison(SWAPPED.get(COMPARISONS.indexOf(op)), right, left, negated);
    }
    return left instanceof Symbol && left.type().equals(right.type()) && isPlain(right)
        ? Optional.of(
            call(negated ? NEGATED.get(COMPARISONS.indexOf(op)) : op, List.of(left, right)))
        : Optional.empty();
  }

  private static boolean isPlain(Scalar value) {
    if (!(value instanceof Scalar.Constant constant) || constant.value() == null) {
      return false;
    }
    DataType type = value.type();
    return type.isFloating()
        ? type == SimpleType.DOUBLE
            && constant.value() instanceof Number number
            && Double.isFinite(number.doubleValue())
        : type.isNumeric()
            || type.isDateOrTimestamp()
            || type == SimpleType.STRING
            || type == BOOLEAN;
  }

  private static Scalar call(Op op, List<Scalar> operands) {
    return new Scalar.Call(op, operands, BOOLEAN);
  }
}
