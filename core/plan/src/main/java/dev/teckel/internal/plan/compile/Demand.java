package dev.teckel.internal.plan.compile;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the operators above need of a plan.
 *
 * @param inOrder whether they rely on the rows coming in the order that the plan gives by itself
 */
record Demand(Set<Symbol> symbols, boolean inOrder) {
  boolean needs(Symbol symbol) {
    return symbols.contains(symbol);
  }

  /** The same and what some expressions read. */
  Demand and(Collection<? extends Scalar> values) {
    Set<Symbol> more = new HashSet<>(symbols);
    for (Scalar value : values) {
      if (value instanceof Symbol symbol) {
        more.add(symbol);
      } else {
        more.addAll(ScalarFacts.columns(value));
      }
    }
    return new Demand(more, inOrder);
  }

  Demand and(Demand other) {
    return and(other.symbols).ordered(inOrder || other.inOrder);
  }

  Demand ordered(boolean relied) {
    return new Demand(symbols, relied);
  }

  /** The part that a plan can meet. */
  Demand of(Plan plan) {
    return new Demand(new HashSet<>(among(plan.outputs())), inOrder);
  }

  List<Symbol> among(Collection<Symbol> candidates) {
    return candidates.stream().filter(symbols::contains).toList();
  }

  <V> Map<Symbol, V> among(Map<Symbol, V> candidates) {
    Map<Symbol, V> needed = new LinkedHashMap<>(candidates);
    needed.keySet().retainAll(symbols);
    return needed;
  }

  boolean covers(Demand other) {
    return symbols.containsAll(other.symbols) && (inOrder || !other.inOrder);
  }

  static Demand only(Collection<? extends Scalar> values) {
    return new Demand(Set.of(), false).and(values);
  }
}
