package dev.teckel.internal.plan.query;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Groups the rows of a query, and computes the aggregates that its later clauses use. */
final class Aggregation {
  private Aggregation() {}

  static boolean isAggregate(Evaluation query, Expr node) {
    return node instanceof Expr.Call call
        && call.window().isEmpty()
        && Catalogue.find(call, query.at(call)).kind() == Definition.Kind.AGGREGATE;
  }

  static List<Expr> calls(Evaluation query, List<Expr> trees) {
    return query.outermost(trees, node -> isAggregate(query, node));
  }

  /** Leaves the query with the keys, and with the aggregates that stand in {@code uses}. */
  static void apply(Evaluation query, List<List<Expr>> sets, List<Expr> uses) {
    Map<Integer, Expr> written = new LinkedHashMap<>();
    sets.forEach(set -> set.forEach(key -> written.putIfAbsent(query.fingerprint(key), key)));
    List<Expr> calls = calls(query, uses);
    calls.forEach(call -> requireOwnColumn(query, call));
    query.computeDraws(calls);
    query.computeSubqueries(Stream.concat(written.values().stream(), calls.stream()).toList());

    // A subtotal blanks a key, but not the column that an aggregate reads.
    Map<Symbol, Scalar> values = new LinkedHashMap<>();
    Map<Integer, Symbol> keys = new LinkedHashMap<>();
    written.forEach(
        (fingerprint, key) -> {
          Scalar value = query.bind(key);
          if (sets.size() == 1 && value instanceof Symbol column) {
            keys.put(fingerprint, column);
            return;
          }
          Symbol symbol = Symbol.holding(value);
          values.put(symbol, value);
          keys.put(fingerprint, symbol);
        });
    query.continueWith(query.rows().extend(values));
    Function<Expr, Optional<Symbol>> keyOf =
        tree -> Optional.ofNullable(keys.get(query.fingerprint(tree)));

    Computation computation = query.compute(Computation.Feature.AGGREGATES);
    computation.groupBy(
        keys.values().stream().distinct().map(key -> Column.of("", key)).toList(),
        sets.stream()
            .map(set -> set.stream().flatMap(key -> keyOf.apply(key).stream()).distinct().toList())
            .toList());
    computation.totalNoRows();
    for (Expr call : calls) {
      if (((Expr.Call) call).name().startsWith("grouping")) {
        query
            .parts(call)
            .forEach(part -> keyOf.apply(part).ifPresent(key -> query.define(part, key)));
      }
    }
    query.continueWith(query.reduce(calls, computation));
    sets.forEach(
        set -> set.forEach(key -> keyOf.apply(key).ifPresent(symbol -> query.define(key, symbol))));
    query.restrict(keys, uses);
  }

  /** SQL gives an aggregate of only outer columns to the outer query. Spark refuses it. */
  private static void requireOwnColumn(Evaluation query, Expr call) {
    if (query.scope().outer().isEmpty()) {
      return;
    }
    List<Expr.Name> names =
        query
            .outermost(
                List.of(call),
                node -> node instanceof Expr.Name name && query.aliased(name).isEmpty())
            .stream()
            .map(Expr.Name.class::cast)
            .toList();
    if (names.stream().allMatch(name -> query.local(name).isEmpty())
        && names.stream().anyMatch(name -> query.find(name).isPresent())) {
      throw Problems.invalid(
          query.at(call),
          ErrorCode.UNSUPPORTED,
          "aggregates only columns of the outer query in a subquery",
          "compute the aggregate in a query below the outer one");
    }
  }
}
