package dev.teckel.internal.plan.node;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;

import dev.teckel.internal.plan.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;

/**
 * A reducer applied to the rows for which the filter is true, in the order of the keys if there are
 * any.
 */
public record Measure(
    Reducer reducer,
    List<Scalar> arguments,
    boolean distinct,
    Scalar filter,
    List<SortKey> order,
    boolean ignoreNulls) {
  public static Measure of(Reducer reducer, Scalar... arguments) {
    return new Measure(reducer, List.of(arguments), false, TRUE, List.of(), false);
  }

  /** The same, over only those of its rows for which a condition is true. */
  public Measure where(Scalar condition) {
    return new Measure(reducer, arguments, distinct, and(filter, condition), order, ignoreNulls);
  }

  public Measure withArguments(List<Scalar> others) {
    return new Measure(reducer, others, distinct, filter, order, ignoreNulls);
  }

  /** Everything that it evaluates. */
  public List<Scalar> operands() {
    List<Scalar> operands = new ArrayList<>(arguments);
    operands.add(filter);
    operands.addAll(SortKey.symbols(order));
    return operands;
  }
}
