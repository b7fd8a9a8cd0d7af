package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.ColumnPath;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.QueryContext;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Structs;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The rows of one query as its clauses build them up. Aggregates, subqueries and windows are each
 * computed by operators first, and stand as columns in the expressions around them.
 */
final class Evaluation implements QueryContext {
  private final QueryPlanner planner;
  private final QueryScope scope;
  private final Namespace names;
  private final Fingerprints fingerprints = new Fingerprints(this);
  private final IdentityHashMap<Expr, Scalar> computed = new IdentityHashMap<>();
  private final IdentityHashMap<Expr.Name, Expr> aliases = new IdentityHashMap<>();
  private final IdentityHashMap<Expr.Name, ColumnPath> pinned = new IdentityHashMap<>();
  private Relation rows;

  /** After a grouping, the values that remain, by their fingerprints. */
  private Optional<Map<Integer, Symbol>> keys = Optional.empty();

  private boolean reordered;

  Evaluation(QueryPlanner planner, QueryScope scope, Relation rows, Namespace names) {
    this.planner = planner;
    this.scope = scope;
    this.rows = rows;
    this.names = names;
  }

  QueryPlanner planner() {
    return planner;
  }

  QueryScope scope() {
    return scope;
  }

  Namespace names() {
    return names;
  }

  Relation rows() {
    return rows;
  }

  void continueWith(Relation next) {
    rows = next;
  }

  /**
   * Goes on with rows that an engine gives in an order of its own, though their keys are still
   * known.
   */
  void continueReordered(Relation next) {
    rows = next.orderedBy(rows.order());
    reordered = true;
  }

  /** Whether keeping the source's order would take a sort. */
  boolean isReordered() {
    return reordered;
  }

  Origin at(Expr node) {
    return planner.at(node.span());
  }

  /** The first name of the function that a call names. */
  String function(Expr.Call call) {
    return Catalogue.find(call, at(call)).names().get(0);
  }

  int fingerprint(Expr node) {
    return fingerprints.of(node);
  }

  void define(Expr node, Scalar value) {
    computed.put(node, value);
  }

  void alias(Expr.Name name, Expr entry) {
    aliases.put(name, entry);
    fingerprints.forget();
  }

  /** A name that means this column and these fields, whatever else is in scope. */
  Expr.Name pin(ColumnPath reference, Span span) {
    Expr.Name name = new Expr.Name(List.of(reference.column().name(), "*"), span);
    pinned.put(name, reference);
    return name;
  }

  Computation compute(Computation.Feature... features) {
    return new Computation(
            rows.showing(names.visible()), planner.at(Span.NONE), planner.now(), features)
        .within(this);
  }

  Scalar bind(Expr tree) {
    return compute().bind(tree);
  }

  /** Computes expressions as symbols. */
  List<Symbol> project(List<Expr> trees) {
    Projection projection = new Projection();
    List<Symbol> symbols = trees.stream().map(tree -> projection.symbol(bind(tree))).toList();
    rows = projection.applyTo(rows);
    return symbols;
  }

  /** Computes calls that need an operator of their own, equal ones once unless they draw. */
  Relation reduce(List<Expr> calls, Computation computation) {
    Projection projection = new Projection();
    Map<Object, Symbol> results = new HashMap<>();
    List<Symbol> symbols =
        calls.stream()
            .map(
                call ->
                    results.computeIfAbsent(
                        outermost(List.of(call), Catalogue::isDraw).isEmpty()
                            ? fingerprint(call)
                            : new Object(),
                        unused -> projection.symbol(computation.bind(call))))
            .toList();
    for (int i = 0; i < calls.size(); i++) {
      define(calls.get(i), symbols.get(i));
    }
    return projection.applyTo(computation.finish());
  }

  void computeWindows(List<Expr> trees) {
    List<Expr> calls =
        outermost(trees, node -> node instanceof Expr.Call call && call.window().isPresent());
    if (!calls.isEmpty()) {
      // Through an alias, a window may read another.
      computeWindows(calls.stream().flatMap(call -> parts(call).stream()).toList());
      calls = calls.stream().filter(call -> !computed.containsKey(call)).toList();
      computeDraws(calls);
      computeSubqueries(calls);
      continueReordered(reduce(calls, compute(Computation.Feature.WINDOWS)));
    }
  }

  /** Computes the random values that trees name by an alias, so that its entry shows the same. */
  void computeDraws(List<Expr> trees) {
    List<Expr> draws = aliasedDraws(trees);
    List<Symbol> symbols = project(draws);
    for (int i = 0; i < draws.size(); i++) {
      define(draws.get(i), symbols.get(i));
    }
  }

  List<Expr> aliasedDraws(List<Expr> trees) {
    List<Expr> names =
        outermost(trees, node -> node instanceof Expr.Name name && aliases.containsKey(name));
    return outermost(names, node -> Catalogue.isDraw(node) || node instanceof Expr.Lambda).stream()
        .filter(Catalogue::isDraw)
        .toList();
  }

  void computeSubqueries(List<Expr> trees) {
    trees.forEach(tree -> computeSubqueries(tree, () -> TRUE));
  }

  /** Computes those of a node that counts only for the rows where {@code reached} is true. */
  private void computeSubqueries(Expr node, Supplier<Scalar> reached) {
    if (node instanceof Expr.Lambda || !hasSubquery(node)) {
      return;
    }
    List<Expr> parts = parts(node);
    for (int i = 0; i < parts.size(); i++) {
      int position = i;
      // Other clauses may want an alias's value for all rows.
      computeSubqueries(
          parts.get(i),
          node instanceof Expr.Name
              ? () -> TRUE
              : () -> Branching.reaches(this, node, position, reached.get()));
    }
    if (node instanceof Expr.Subquery subquery) {
      define(node, new Subqueries(this, subquery, reached.get()).value());
    }
  }

  /** Keeps the rows that meet conditions, each of which shields those after it. */
  void filter(List<Expr> conditions) {
    computeDraws(conditions);
    List<Scalar> plain = new ArrayList<>();
    for (Expr condition : conditions) {
      if (hasSubquery(condition)) {
        rows = rows.filter(plain);
        plain.clear();
        if (Subqueries.filterByJoin(this, condition)) {
          continue;
        }
        computeSubqueries(List.of(condition));
      }
      plain.addAll(compute().conjuncts(condition));
    }
    rows = rows.filter(plain);
  }

  boolean hasSubquery(Expr tree) {
    return !outermost(List.of(tree), Expr.Subquery.class::isInstance).isEmpty();
  }

  /**
   * The nodes that pass a test and are not computed yet, without those inside them or inside a
   * subquery.
   */
  List<Expr> outermost(List<Expr> trees, Predicate<Expr> test) {
    List<Expr> found = new ArrayList<>();
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Expr> open = new ArrayDeque<>(trees);
    while (!open.isEmpty()) {
      Expr node = open.pop();
      if (computed.containsKey(node) || !seen.add(node)) {
        continue;
      }
      if (test.test(node)) {
        found.add(node);
        continue;
      }
      List<Expr> parts = parts(node);
      for (int i = parts.size() - 1; i >= 0; i--) {
        open.push(parts.get(i));
      }
    }
    return found;
  }

  /** What a node is computed from, in this query. */
  List<Expr> parts(Expr node) {
    if (node instanceof Expr.Name name) {
      return aliased(name).stream().toList();
    }
    return node instanceof Expr.Subquery subquery ? subquery.operands() : Exprs.children(node);
  }

  /** Tells that of all that was known, only some values are left, and finds them in the trees. */
  void restrict(Map<Integer, Symbol> remaining, List<Expr> trees) {
    keys = Optional.of(remaining);
    Set<Symbol> left = new HashSet<>(rows.plan().outputs());
    computed.values().removeIf(value -> !left.containsAll(ScalarFacts.columns(value)));
    findKeys(remaining, trees, List.of());
  }

  /**
   * Names find their keys by themselves, and a constant key is not the constant in {@code round(x,
   * 1)}.
   */
  private void findKeys(Map<Integer, Symbol> remaining, List<Expr> trees, List<String> parameters) {
    Predicate<Expr> isKey =
        part -> !parts(part).isEmpty() && remaining.containsKey(fingerprint(part));
    Predicate<Expr> isFree =
        part ->
            parameters.isEmpty()
                || Exprs.descendants(part, Expr.Name.class).stream()
                    .allMatch(name -> Names.matches(name.parts().get(0), parameters).isEmpty());
    for (Expr node : outermost(trees, isFree.and(isKey).or(Expr.Lambda.class::isInstance))) {
      if (node instanceof Expr.Lambda lambda) {
        findKeys(
            remaining,
            List.of(lambda.body()),
            Stream.concat(parameters.stream(), lambda.parameters().stream()).toList());
      } else {
        define(node, Objects.requireNonNull(remaining.get(fingerprint(node))));
      }
    }
  }

  /** The column of this query that a name means. */
  Optional<ColumnPath> local(Expr.Name name) {
    return Optional.ofNullable(pinned.get(name)).or(() -> names.find(name, at(name)));
  }

  Optional<Scalar> find(Expr.Name name) {
    Optional<ColumnPath> local = local(name);
    return local.isPresent()
        ? Optional.of(value(local.get(), at(name)))
        : scope.outer().flatMap(outer -> outer.find(name, rows));
  }

  private Scalar value(ColumnPath reference, Origin at) {
    List<String> fields = reference.fields();
    Scalar value = reference.column().symbol();
    int reached = 0;
    if (keys.isPresent()) {
      Symbol key = null;
      for (reached = fields.size() + 1; key == null && reached > 0; ) {
        key = keys.get().get(fingerprints.of(reference.column(), fields.subList(0, --reached)));
      }
      if (key == null) {
        throw Problems.invalid(
            at,
            ErrorCode.NOT_AGGREGATED,
            "uses `"
                + reference.column().name()
                + "` outside an aggregate, and does not group by it",
            "put it inside an aggregate such as max(…), or add it to `GROUP BY`; after `DISTINCT`, select it");
      }
      value = key;
    }
    return Structs.members(value, fields.subList(reached, fields.size()), at);
  }

  @Override
  public Optional<Scalar> computed(Expr node) {
    return Optional.ofNullable(computed.get(node));
  }

  @Override
  public Optional<Expr> aliased(Expr.Name name) {
    return Optional.ofNullable(aliases.get(name));
  }

  @Override
  public Scalar valueOf(Expr.Name name) {
    return find(name)
        .orElseThrow(() -> names.visible().unknown(String.join(".", name.parts()), at(name)));
  }

  @Override
  public List<Map.Entry<String, Scalar>> valuesOf(Expr.Star star) {
    return SelectList.expand(this, star).stream()
        .map(entry -> Map.entry(entry.name(), valueOf((Expr.Name) entry.tree())))
        .toList();
  }

  @Override
  public void requireVisible(Column column, Span span) {
    value(ColumnPath.of(column), planner.at(span));
  }
}
