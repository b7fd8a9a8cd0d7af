package dev.teckel.internal.plan.query;

import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.source.AssetRef;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans the queries of one step.
 *
 * <p>A subquery is first planned on trial, which tells the columns of the outer query that it
 * names. If there are any, it is planned again over each distinct value of them, all values at
 * once, and joined back (Neumann and Kemper, "Unnesting Arbitrary Queries").
 */
public final class QueryPlanner {
  private final QueryInputs inputs;
  private final Map<String, Integer> reads = new HashMap<>();
  private final Map<String, Relation> assets = new HashMap<>();
  private final IdentityHashMap<QueryTree, List<Expr.Name>> outerNames = new IdentityHashMap<>();
  private final Set<QueryTree.Block> correlated =
      Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<TableTree, QueryTree> lateralQueries = new IdentityHashMap<>();

  /** A planner for a step that holds these queries. */
  public QueryPlanner(QueryInputs inputs, List<QueryParts> queries) {
    this.inputs = inputs;
    // Each level of a recursion reads its assets again.
    boolean recursive =
        queries.stream()
            .flatMap(each -> each.queries().stream())
            .anyMatch(
                query ->
                    query instanceof QueryTree.With with
                        && with.tables().stream().anyMatch(table -> table.levels().isPresent()));
    for (QueryParts parts : queries) {
      parts.assets().forEach(asset -> reads.merge(asset.name(), recursive ? 2 : 1, Integer::sum));
    }
  }

  /** The rows of a whole query. */
  public Relation query(QueryTree query) {
    Relation rows = plan(query, QueryScope.NONE);
    return rows.showing(
        rows.columns().all().stream()
            .map(column -> Column.of(column.bare(), column.symbol()))
            .toList());
  }

  /** The rows that meet a condition with subqueries, in their order. */
  public Relation where(Relation input, Expr condition) {
    Evaluation step = new Evaluation(this, QueryScope.NONE, input, Namespace.of(input.columns()));
    step.computeWindows(List.of(condition));
    step.filter(Exprs.conjuncts(condition));
    return step.rows().showing(input.columns());
  }

  /** A computation in which the subqueries and aggregates of some expressions are known. */
  public Computation select(Relation input, List<Expr> entries) {
    Evaluation step = new Evaluation(this, QueryScope.NONE, input, Namespace.of(input.columns()));
    if (!Aggregation.calls(step, entries).isEmpty()) {
      Aggregation.apply(step, List.of(List.of()), entries);
    }
    step.computeSubqueries(entries);
    return step.compute(Computation.Feature.WINDOWS, Computation.Feature.GENERATORS);
  }

  Origin at(Span span) {
    return inputs.origin().at(span);
  }

  Instant now() {
    return inputs.now();
  }

  boolean hasRows(Relation rows) {
    return inputs.hasRows().test(rows);
  }

  Relation asset(AssetRef asset) {
    return assets.computeIfAbsent(
        asset.name(),
        name -> {
          Relation rows = inputs.assets().apply(asset);
          return reads.getOrDefault(name, 0) > 1 ? rows.shared() : rows;
        });
  }

  Relation plan(QueryTree query, QueryScope scope) {
    return query.accept(new Queries(scope));
  }

  /** A lateral table as a query, the same one each time. */
  QueryTree asQuery(TableTree table, Span span) {
    return table instanceof TableTree.Derived derived
        ? derived.query()
        : lateralQueries.computeIfAbsent(table, unused -> QueryTree.Block.everything(table, span));
  }

  /** The names in a subquery that mean columns of the queries around it. */
  List<Expr.Name> outerNames(Evaluation host, QueryTree query) {
    List<Expr.Name> names = outerNames.get(query);
    if (names == null) {
      Correlation trial = Correlation.direct(host);
      plan(query, host.scope().inside(Optional.of(trial)));
      names = trial.found();
      outerNames.put(query, names);
    }
    return names;
  }

  /** Those names, and the ones before {@code IN}. */
  List<Expr.Name> outerNames(Evaluation host, Expr.Subquery node) {
    return Stream.concat(
            outerNames(host, node.query()).stream(),
            host.outermost(node.operands(), Expr.Name.class::isInstance).stream()
                .map(Expr.Name.class::cast))
        .toList();
  }

  /**
   * A subquery that only chooses rows, by conditions that can stand in a join with the outer ones.
   */
  Optional<Subqueries.Linked> linkDirectly(Evaluation host, QueryTree query) {
    if (!(query instanceof QueryTree.Block block)
        || block.groupBy().isPresent()
        || block.having().isPresent()
        || block.qualify().isPresent()
        || !block.orderBy().isEmpty()) {
      return Optional.empty();
    }
    List<Expr.Name> names = outerNames(host, query);
    return new BlockPlanner(
            this, host.scope().inside(Optional.of(Correlation.direct(host))), block, false)
        .planForJoin(names);
  }

  /** Any subquery, at once for all the rows of its host where {@code reached} is true. */
  Subqueries.Linked correlate(Evaluation host, QueryTree query, Scalar reached) {
    List<Expr.Name> names = outerNames(host, query);
    if (names.isEmpty()) {
      return new Subqueries.Linked(
          Relations.copy(plan(query, host.scope().inside(Optional.empty())).unordered()),
          List.of());
    }
    Projection projection = new Projection();
    List<Symbol> symbols = new ArrayList<>();
    IdentityHashMap<Expr.Name, Integer> positions = new IdentityHashMap<>();
    for (Expr.Name name : names) {
      Symbol symbol = projection.symbol(host.valueOf(name));
      if (!symbols.contains(symbol)) {
        symbols.add(symbol);
      }
      positions.put(name, symbols.indexOf(symbol));
    }
    host.continueWith(Relations.shared(projection.applyTo(host.rows())));
    Relation values =
        Relations.shared(
            host.rows()
                .within(Optional.empty())
                .filter(reached)
                .showing(symbols.stream().map(symbol -> Column.of("", symbol)).toList())
                .distinct());
    Relation rows =
        Relations.copy(
            plan(query, host.scope().inside(Optional.of(Correlation.perValue(values, positions))))
                .unordered());
    return new Subqueries.Linked(rows, Relations.pairs(symbols, rows.outerSymbols()));
  }

  private final class Queries implements QueryTree.Visitor<Relation> {
    private final QueryScope scope;

    Queries(QueryScope scope) {
      this.scope = scope;
    }

    @Override
    public Relation visitBlock(QueryTree.Block node) {
      int before = scope.references();
      Relation rows =
          new BlockPlanner(
                  QueryPlanner.this,
                  scope,
                  node,
                  correlated.contains(node) || readsOuterTable(node))
              .plan();
      if (scope.references() > before) {
        correlated.add(node);
      }
      return rows;
    }

    /** Whether it may read a common table that names the outer query. */
    private boolean readsOuterTable(QueryTree.Block node) {
      return scope.tables().values().stream().anyMatch(table -> table.reads().isPresent())
          && node.from().isPresent();
    }

    @Override
    public Relation visitInlineRows(QueryTree.InlineRows node) {
      return Stacking.inline(QueryPlanner.this, scope, node);
    }

    @Override
    public Relation visitCompound(QueryTree.Compound node) {
      Plan.SetKind kind =
          switch (node.operator()) {
            case UNION -> Plan.SetKind.UNION_ALL;
            case INTERSECT -> node.all() ? Plan.SetKind.INTERSECT_ALL : Plan.SetKind.INTERSECT;
            case EXCEPT -> node.all() ? Plan.SetKind.EXCEPT_ALL : Plan.SetKind.EXCEPT;
          };
      boolean distinct = kind == Plan.SetKind.UNION_ALL && !node.all();
      List<Relation> branches =
          node.branches().stream()
              .map(branch -> plan(branch, scope))
              .map(rows -> distinct ? rows.unordered() : rows)
              .toList();
      Relation rows = Stacking.combine(kind, branches, scope, at(node.span()));
      return distinct ? rows.distinct() : rows;
    }

    @Override
    public Relation visitSlice(QueryTree.Slice node) {
      Relation rows = plan(node.query(), scope);
      return rows.slice(rows.order(), node.offset(), node.count());
    }

    @Override
    public Relation visitWith(QueryTree.With node) {
      QueryScope seen = scope;
      List<TableTree> tables =
          QueryParts.deep(node).stream().flatMap(parts -> parts.tables().stream()).toList();
      boolean recursive = node.tables().stream().anyMatch(table -> table.levels().isPresent());
      for (QueryTree.CommonTable table : node.tables()) {
        int before = seen.references();
        Relation rows;
        if (table.levels().isPresent()) {
          rows = new Recursion(QueryPlanner.this, seen, table).plan();
        } else {
          rows = plan(table.query(), seen);
          rows =
              rows.showing(
                  Relations.renamed(rows.columns().all(), table.columns(), at(table.span())));
        }
        long readers =
            tables.stream()
                .filter(
                    read ->
                        read instanceof TableTree.Common common
                            && common.name().equals(table.name()))
                .count();
        boolean readsOuter = seen.references() > before || rows.outer().isPresent();
        seen =
            seen.with(
                table.name(),
                new QueryScope.Defined(
                    readers > 1 || recursive ? rows.shared() : rows,
                    seen.outer().filter(any -> readsOuter)));
      }
      return plan(node.body(), seen);
    }
  }
}
