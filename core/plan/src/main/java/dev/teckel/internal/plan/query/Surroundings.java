package dev.teckel.internal.plan.query;

import dev.teckel.internal.plan.bind.Relation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The common tables and the outer query that a part of a query can see. */
record Surroundings(Map<String, Defined> tables, Optional<Correlation> outer) {
  static final Surroundings NONE = new Surroundings(Map.of(), Optional.empty());

  /** A common table, with the outer query whose columns it reads, if it does. */
  record Defined(Relation rows, Optional<Correlation> reads) {}

  Surroundings with(String name, Defined table) {
    Map<String, Defined> all = new HashMap<>(tables);
    all.put(name, table);
    return new Surroundings(all, outer);
  }

  Surroundings inside(Optional<Correlation> other) {
    return new Surroundings(tables, other);
  }

  /** How often a column of the outer query has been found so far. */
  int references() {
    return outer.map(Correlation::references).orElse(0);
  }

  /** The outer values, where the subquery is computed for each of them. */
  Optional<Relation> domain() {
    return outer.flatMap(Correlation::domain);
  }
}
