package dev.teckel.internal.plan.query;

import dev.teckel.internal.plan.bind.Relation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The common tables and the outer query that a part of a query can see. */
record QueryScope(Map<String, Defined> tables, Optional<Correlation> outer) {
  static final QueryScope NONE = new QueryScope(Map.of(), Optional.empty());

  /** A common table, with the outer query whose columns it reads, if it does. */
  record Defined(Relation rows, Optional<Correlation> reads) {}

  QueryScope with(String name, Defined table) {
    Map<String, Defined> all = new HashMap<>(tables);
    all.put(name, table);
    return new QueryScope(all, outer);
  }

  QueryScope inside(Optional<Correlation> other) {
    return new QueryScope(tables, other);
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
