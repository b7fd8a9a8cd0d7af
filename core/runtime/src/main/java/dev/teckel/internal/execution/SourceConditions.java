package dev.teckel.internal.execution;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Condition;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Puts the simple conditions of a plan as connectors take them. */
final class SourceConditions {
  private SourceConditions() {}

  static Condition of(Scalar simple, Function<Symbol, String> names) {
    Scalar.Call call = (Scalar.Call) simple;
    if (call.op() == Op.AND || call.op() == Op.OR) {
      List<Condition> parts = call.arguments().stream().map(part -> of(part, names)).toList();
      return call.op() == Op.AND ? new Condition.All(parts) : new Condition.Any(parts);
    }
    String column = names.apply(ScalarFacts.columns(call).iterator().next());
    List<Object> values = call.arguments().stream().skip(1).map(SourceConditions::value).toList();
    return switch (call.op()) {
      case IS_NULL, NOT -> new Condition.IsNull(column, call.op() == Op.NOT);
      case EQUAL, IN -> new Condition.In(column, values);
      default -> new Condition.Comparison(column, operator(call.op()), values.get(0));
    };
  }

  private static Condition.Operator operator(Op op) {
    return switch (op) {
      case LESS_OR_EQUAL -> Condition.Operator.AT_MOST;
      case GREATER_OR_EQUAL -> Condition.Operator.AT_LEAST;
      default -> Condition.Operator.valueOf(op.name());
    };
  }

  private static Object value(Scalar constant) {
    Object value = Objects.requireNonNull(((Scalar.Constant) constant).value());
    return constant.type() == SimpleType.DOUBLE ? (Object) ((Number) value).doubleValue() : value;
  }
}
