package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIME_INTERVAL;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.function.Function;

/** Chooses the meaning of an operator from the types of its operands. */
public final class Operators {
  private Operators() {}

  public static Scalar binary(Expr.Binary.Operator operator, Scalar left, Scalar right, Origin at) {
    return switch (operator) {
      case ADD ->
          isMoment(right) && !isMoment(left)
              ? additive(right, left, 1, at)
              : additive(left, right, 1, at);
      case SUBTRACT -> additive(left, right, -1, at);
      case MULTIPLY ->
          right.type().isInterval() ? product(right, left, at) : product(left, right, at);
      case DIVIDE ->
          left.type().isInterval()
              ? Intervals.divided(left, Arithmetic.asDouble(right, at), at)
              : Arithmetic.ratio(left, right, at);
      case MODULO -> Arithmetic.modulo(left, right, false, at);
      case CONCAT -> concatenation(List.of(left, right), at);
      case EQUAL -> Comparisons.compare(Op.EQUAL, left, right, at);
      case NOT_EQUAL -> Comparisons.compare(Op.NOT_EQUAL, left, right, at);
      case LESS -> Comparisons.compare(Op.LESS, left, right, at);
      case LESS_OR_EQUAL -> Comparisons.compare(Op.LESS_OR_EQUAL, left, right, at);
      case GREATER -> Comparisons.compare(Op.GREATER, left, right, at);
      case GREATER_OR_EQUAL -> Comparisons.compare(Op.GREATER_OR_EQUAL, left, right, at);
      case NULL_SAFE_EQUAL -> Comparisons.compare(Op.SAME, left, right, at);
    };
  }

  public static Scalar unary(Expr.Unary.Operator operator, Scalar operand, Origin at) {
    return switch (operator) {
      case NOT -> not(Coercion.truth(operand, at));
      case NEGATE ->
          operand.type().isInterval()
              ? Intervals.scale(operand, whole(-1), at)
              : Arithmetic.sign(Op.NEGATE, operand, at);
      case BITWISE_NOT -> {
        Scalar bits = operand.type().isWhole() ? operand : Coercion.count(operand, at);
        yield op(Op.BITWISE_NOT, bits.type(), bits);
      }
    };
  }

  /**
   * {@link Op#AND} or {@link Op#OR}. An operand that can fail is not evaluated once those before it
   * have decided.
   */
  public static Scalar logical(Op connective, List<Scalar> operands) {
    Function<List<Scalar>, Scalar> connect = connective == Op.AND ? Scalars::and : Scalars::or;
    int last = operands.size() - 1;
    if (operands.subList(1, last + 1).stream().noneMatch(ScalarFacts::canFail)) {
      return connect.apply(operands);
    }
    // Halving keeps the depth low however many operands there are.
    int half = operands.size() / 2;
    Scalar rest = logical(connective, operands.subList(half, last + 1));
    Scalar decisive = connective == Op.AND ? FALSE : TRUE;
    return let(
        logical(connective, operands.subList(0, half)),
        first -> ifElse(equal(first, decisive), decisive, connect.apply(List.of(first, rest))));
  }

  /** Arrays and binaries end to end, and anything else as strings. */
  public static Scalar concatenation(List<Scalar> parts, Origin at) {
    if (parts.stream().anyMatch(part -> part.type() instanceof ArrayType)) {
      List<Scalar> arrays = Coercion.unify(parts, at);
      return Sequences.flatten(array(arrays.get(0).type(), arrays));
    }
    if (parts.stream().allMatch(part -> part.type() == BINARY)) {
      return op(Op.CONCAT, BINARY, parts);
    }
    List<Scalar> strings = parts.stream().map(part -> Coercion.string(part, at)).toList();
    List<String> constants =
        strings.stream().flatMap(part -> ScalarFacts.textConstant(part).stream()).toList();
    // A pattern or a path that is put together from literals is a literal too.
    return constants.size() == strings.size()
        ? text(String.join("", constants))
        : op(Op.CONCAT, STRING, strings);
  }

  private static boolean isMoment(Scalar value) {
    return value.type().isDateOrTimestamp() || value.type() == TIME;
  }

  private static Scalar additive(Scalar left, Scalar right, int sign, Origin at) {
    DataType a = left.type();
    DataType b = right.type();
    if (b == SimpleType.NULL && (isMoment(left) || a.isInterval())) {
      return Scalars.nullAs(right, a);
    }
    if (a.isInterval() && b.isInterval()) {
      return Intervals.sum(left, right, sign, at);
    }
    if (b.isInterval()) {
      boolean clock = a == TIME && b == TIME_INTERVAL;
      return Intervals.shift(clock ? left : Coercion.moment(left, TIMESTAMP, at), right, sign, at);
    }
    if (a == DATE && b.isWhole()) {
      return Intervals.addDays(left, resize(right, LONG), sign, at);
    }
    if (isMoment(left) || isMoment(right)) {
      if (sign > 0 || b.isNumeric()) {
        throw Problems.mistyped(
            at,
            (sign > 0 ? "adds " + b + " to " : "subtracts " + b + " from ") + a,
            "use an interval, as in `INTERVAL 1 DAY`");
      }
      return Intervals.between(left, right, at);
    }
    return Arithmetic.apply(sign > 0 ? Op.ADD : Op.SUBTRACT, left, right, at);
  }

  private static Scalar product(Scalar left, Scalar right, Origin at) {
    return left.type().isInterval()
        ? Intervals.scale(left, Coercion.numeric(right, at), at)
        : Arithmetic.apply(Op.MULTIPLY, left, right, at);
  }
}
