package dev.teckel.internal.plan.emulate;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Branches of a union. */
final class Branches {
  private Branches() {}

  /** The given values of each row, under new symbols. */
  static Query of(Plan input, List<? extends Scalar> row) {
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    row.forEach(value -> computed.put(new Symbol(value.type()), value));
    return new Query(new Plan.Project(input, List.of(), computed), List.copyOf(computed.keySet()));
  }
}
