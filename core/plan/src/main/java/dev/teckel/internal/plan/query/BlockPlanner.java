package dev.teckel.internal.plan.query;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.ColumnPath;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Types;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One {@code SELECT}, clause by clause. */
final class BlockPlanner {
  private final QueryTree.Block block;
  private final JoinGraph tables;
  private final Evaluation query;
  private final SelectList list;

  BlockPlanner(QueryPlanner planner, QueryScope scope, QueryTree.Block block, boolean correlated) {
    this.block = block;
    TablePlanner from = new TablePlanner(planner, scope, correlated);
    tables =
        from.reachingOuter(
            block
                .from()
                .map(from::plan)
                .orElseGet(() -> new JoinGraph(Relation.oneRow(), Namespace.EMPTY)));
    query = new Evaluation(planner, scope, tables.standIn(), tables.names());
    list = new SelectList(query, block.items());
    block.where().ifPresent(where -> list.offerAliases(where, name -> query.find(name).isEmpty()));
  }

  Relation plan() {
    where(block.where().map(Exprs::conjuncts).orElse(List.of()));
    List<List<Expr>> sets = block.groupBy().map(this::sets).orElse(List.of(List.of()));
    Set<Integer> keys =
        sets.stream().flatMap(List::stream).map(query::fingerprint).collect(Collectors.toSet());
    boolean groups =
        block.groupBy().isPresent()
            || block.having().isPresent()
            || !Aggregation.calls(query, list.trees()).isEmpty();
    for (Expr condition :
        Stream.concat(block.having().stream(), block.qualify().stream()).toList()) {
      Set<Expr> inKeys = Collections.newSetFromMap(new IdentityHashMap<>());
      if (!keys.isEmpty()) {
        query
            .outermost(List.of(condition), node -> isKey(node, keys))
            .forEach(key -> inKeys.addAll(Exprs.descendants(key)));
      }
      list.offerAliases(
          condition, name -> !inKeys.contains(name) && (groups || query.local(name).isEmpty()));
    }
    List<SortItem> order = sortItems();
    List<Expr> sortKeys = order.stream().map(SortItem::value).toList();
    List<Expr> shown =
        Stream.of(list.trees(), sortKeys, block.qualify().stream().toList())
            .flatMap(List::stream)
            .toList();
    List<Expr> uses = Stream.concat(shown.stream(), block.having().stream()).toList();
    if (groups || !Aggregation.calls(query, uses).isEmpty()) {
      Aggregation.apply(query, sets, uses);
    }
    block.having().ifPresent(having -> query.filter(Exprs.conjuncts(having)));
    query.computeWindows(shown);
    block.qualify().ifPresent(qualify -> query.filter(Exprs.conjuncts(qualify)));
    query.computeSubqueries(list.trees());
    List<Column> columns = list.compute();
    if (block.distinct()) {
      distinct(columns, sortKeys);
    }
    return sorted(order).showing(new Columns(columns, ""));
  }

  /** Whether a node, read without aliases, is a key or a field of one. */
  private boolean isKey(Expr node, Set<Integer> keys) {
    if (!(node instanceof Expr.Name name)) {
      return keys.contains(query.fingerprint(node));
    }
    return query.local(name).stream()
        .filter(path -> !lacksField(path))
        .flatMap(
            path ->
                IntStream.rangeClosed(0, path.fields().size())
                    .mapToObj(
                        depth -> new ColumnPath(path.column(), path.fields().subList(0, depth))))
        .anyMatch(path -> keys.contains(query.fingerprint(query.pin(path, name.span()))));
  }

  private static boolean lacksField(ColumnPath path) {
    return !path.fields().isEmpty()
        && path.column().type() instanceof StructType struct
        && Names.matches(path.fields().get(0), struct.names()).isEmpty();
  }

  /**
   * The rows without the conditions that name the outer query, and those conditions for a join with
   * it. Empty if the query does more with its rows than choose them, or names the outer query
   * elsewhere.
   */
  Optional<Subqueries.Linked> planForJoin(List<Expr.Name> outerNames) {
    Set<Expr> unmet = Collections.newSetFromMap(new IdentityHashMap<>());
    unmet.addAll(outerNames);
    List<Expr> local = new ArrayList<>();
    List<Expr> linking = new ArrayList<>();
    for (Expr condition : block.where().map(Exprs::conjuncts).orElse(List.of())) {
      List<Expr> named = Exprs.descendants(condition).stream().filter(unmet::contains).toList();
      if (!named.isEmpty() && query.hasSubquery(condition)) {
        return Optional.empty();
      }
      named.forEach(unmet::remove);
      (named.isEmpty() ? local : linking).add(condition);
    }
    boolean plain =
        query
            .outermost(
                list.trees(),
                node ->
                    node instanceof Expr.Subquery
                        || (node instanceof Expr.Call call
                            && (call.window().isPresent()
                                || Catalogue.find(call, query.at(call)).kind()
                                    != Definition.Kind.SCALAR)))
            .isEmpty();
    if (!plain || !unmet.isEmpty()) {
      return Optional.empty();
    }
    where(local);
    List<Scalar> links =
        linking.stream()
            .flatMap(condition -> query.compute().conjuncts(condition).stream())
            .toList();
    List<Column> columns = list.compute();
    return Optional.of(new Subqueries.Linked(query.rows().showing(columns), links));
  }

  /**
   * Conditions join the tables where they can. One that can fail waits for the subqueries before
   * it.
   */
  private void where(List<Expr> conditions) {
    List<Expr> later = new ArrayList<>();
    for (Expr condition : conditions) {
      if (query.hasSubquery(condition) || !query.aliasedDraws(List.of(condition)).isEmpty()) {
        later.add(condition);
        continue;
      }
      List<Scalar> bound = Conditions.bind(query, condition);
      if (later.isEmpty()
          || bound.stream().allMatch(part -> ScalarFacts.isPure(part) || tables.isKey(part))) {
        tables.require(bound);
      } else {
        later.add(condition);
      }
    }
    query.continueWith(tables.build());
    query.filter(later);
  }

  private List<List<Expr>> sets(QueryTree.Grouping grouping) {
    List<List<Expr>> written =
        grouping.sets().isEmpty()
            ? namedAll(block.span()).map(name -> List.of(List.of(name))).orElse(List.of())
            : grouping.sets();
    if (written.isEmpty()) {
      return List.of(
          list.trees().stream()
              .filter(
                  tree ->
                      query
                          .outermost(
                              List.of(tree),
                              node ->
                                  Aggregation.isAggregate(query, node)
                                      || (node instanceof Expr.Call call
                                          && call.window().isPresent()))
                          .isEmpty())
              .filter(
                  tree ->
                      Exprs.descendants(tree).stream()
                          .anyMatch(node -> node instanceof Expr.Name || node instanceof Expr.Star))
              .toList());
    }
    written.forEach(
        set -> set.forEach(key -> list.offerAliases(key, name -> query.local(name).isEmpty())));
    return written.stream()
        .map(
            set ->
                set.stream()
                    .map(list::byPosition)
                    .map(
                        key ->
                            key instanceof Expr.Name name ? query.aliased(name).orElse(key) : key)
                    .toList())
        .toList();
  }

  /** What {@code ALL} after {@code BY} means where a column or an alias has that name. */
  private Optional<Expr> namedAll(Span span) {
    Expr.Name name = new Expr.Name(List.of("all"), span);
    return list.knows(name) ? Optional.of(name) : Optional.empty();
  }

  private List<SortItem> sortItems() {
    return block.orderBy().stream()
        .flatMap(
            item ->
                (item.value() instanceof Expr.Star
                        ? namedAll(item.value().span())
                            .map(list::sortKey)
                            .map(List::of)
                            .orElseGet(list::trees)
                        : List.of(list.sortKey(item.value())))
                    .stream().map(key -> new SortItem(key, item.descending(), item.nullsFirst())))
        .toList();
  }

  private void distinct(List<Column> columns, List<Expr> sortKeys) {
    Map<Integer, Symbol> remaining = new HashMap<>();
    list.trees()
        .forEach(
            tree ->
                remaining.put(
                    query.fingerprint(tree), (Symbol) query.computed(tree).orElseThrow()));
    query.continueWith(query.rows().showing(columns).distinct());
    query.restrict(remaining, sortKeys);
  }

  private Relation sorted(List<SortItem> order) {
    if (order.isEmpty()) {
      return query.isReordered() ? query.rows().unordered() : query.rows();
    }
    List<Expr> trees = order.stream().map(SortItem::value).toList();
    query.computeSubqueries(trees);
    List<Symbol> symbols = query.project(trees);
    Map<Symbol, SortKey> keys = new LinkedHashMap<>();
    for (int i = 0; i < order.size(); i++) {
      Types.orderable(symbols.get(i), query.at(trees.get(i)));
      keys.putIfAbsent(
          symbols.get(i),
          new SortKey(symbols.get(i), order.get(i).descending(), order.get(i).nullsFirst()));
    }
    query.rows().order().forEach(tieBreak -> keys.putIfAbsent(tieBreak.symbol(), tieBreak));
    return query.rows().orderedBy(List.copyOf(keys.values()));
  }
}
