package dev.teckel.internal.plan.query;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** How a subquery reaches the columns of the query around it. */
final class Correlation {
  private final BiFunction<Expr.Name, Relation, Optional<Scalar>> resolver;
  private final Optional<Relation> values;
  private final List<Expr.Name> found = new ArrayList<>();

  private Correlation(
      BiFunction<Expr.Name, Relation, Optional<Scalar>> resolver, Optional<Relation> values) {
    this.resolver = resolver;
    this.values = values;
  }

  /**
   * By the outer symbols themselves, which only the condition of a join with the outer rows may
   * hold.
   */
  static Correlation direct(Evaluation outer) {
    return new Correlation((name, rows) -> outer.find(name), Optional.empty());
  }

  /**
   * By columns that the subquery's own rows carry.
   *
   * @param values each distinct combination of the outer values
   * @param positions which of their columns a name means, by its identity
   */
  static Correlation perValue(Relation values, Map<Expr.Name, Integer> positions) {
    return new Correlation(
        (name, rows) -> Optional.ofNullable(positions.get(name)).map(rows.outerSymbols()::get),
        Optional.of(values));
  }

  Optional<Scalar> find(Expr.Name name, Relation rows) {
    Optional<Scalar> value = resolver.apply(name, rows);
    value.ifPresent(unused -> found.add(name));
    return value;
  }

  List<Expr.Name> found() {
    return List.copyOf(found);
  }

  int references() {
    return found.size();
  }

  /** A row for each outer value, under symbols of its own and without columns. */
  Optional<Relation> domain() {
    return values.map(
        all -> {
          Relation copy = all.fresh();
          return copy.showing(List.of())
              .within(Optional.of(new Relation.Outer(copy.columns(), all.query())));
        });
  }
}
