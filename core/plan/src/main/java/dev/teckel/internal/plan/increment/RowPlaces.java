package dev.teckel.internal.plan.increment;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The symbols of a tree that number rows. Among fewer files the rows get other numbers in the same
 * order, so such a symbol may order rows, and do nothing else.
 */
public final class RowPlaces {
  private final Set<Symbol> places = new HashSet<>();

  private RowPlaces() {}

  /** Fails if a number has a part in the query's values. */
  public static RowPlaces of(Query tree) throws Obstacle {
    RowPlaces found = new RowPlaces();
    found.visit(tree.plan());
    found.requireNone(tree.columns());
    return found;
  }

  public boolean has(Symbol symbol) {
    return places.contains(symbol);
  }

  private void visit(Plan plan) throws Obstacle {
    for (Plan input : plan.inputs()) {
      visit(input);
    }
    if (plan instanceof Plan.Scan scan) {
      scan.ordinal().ifPresent(places::add);
    } else if (plan instanceof Plan.Sort sort) {
      sort.ordinal().ifPresent(places::add);
    } else if (plan instanceof Plan.Project project) {
      for (Map.Entry<Symbol, Scalar> entry : project.computed().entrySet()) {
        pass(entry.getValue(), entry.getKey());
      }
    } else if (plan instanceof Plan.Aggregate aggregate) {
      requireNone(aggregate.keys());
      for (Map.Entry<Symbol, Measure> entry : aggregate.measures().entrySet()) {
        measure(entry.getValue(), entry.getKey());
      }
    } else if (plan instanceof Plan.Window window) {
      for (Map.Entry<Symbol, Windowed> entry : window.measures().entrySet()) {
        measure(entry.getValue().measure(), entry.getKey());
        requireNone(entry.getValue().partition());
      }
    } else if (plan instanceof Plan.SetOperation operation) {
      for (Query branch : operation.branches()) {
        for (int i = 0; i < branch.columns().size(); i++) {
          pass(branch.columns().get(i), operation.outputs().get(i));
        }
      }
    } else if (plan instanceof Plan.Filter filter) {
      requireNone(List.of(filter.condition()));
    } else if (plan instanceof Plan.Join join) {
      requireNone(List.of(join.condition()));
    } else if (plan instanceof Plan.AsOfJoin join) {
      requireNone(join.keys());
      requireNone(List.of(join.closeness()));
    }
  }

  private void measure(Measure measure, Symbol result) throws Obstacle {
    requireNone(List.of(measure.filter()));
    switch (measure.reducer()) {
      case MIN, MAX, MIN_BY, MAX_BY -> {
        pass(measure.arguments().get(0), result);
        for (Scalar key : measure.arguments().subList(1, measure.arguments().size())) {
          pass(key, new Symbol(key.type()));
        }
      }
      default -> requireNone(measure.arguments());
    }
  }

  private void pass(Scalar value, Symbol copy) throws Obstacle {
    if (value instanceof Symbol symbol && has(symbol)) {
      places.add(copy);
    } else {
      requireNone(List.of(value));
    }
  }

  private void requireNone(List<? extends Scalar> values) throws Obstacle {
    if (values.stream().flatMap(value -> ScalarFacts.columns(value).stream()).anyMatch(this::has)) {
      throw new Obstacle("depends on the places of rows among all files");
    }
  }
}
