package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;

import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code FROM} clause of one {@code SELECT}. */
final class TablePlanner implements TableTree.Visitor<JoinGraph> {
  private final QueryPlanner planner;
  private final QueryScope scope;
  private final boolean correlated;

  /** A clause of a {@code SELECT} that names the outer query if it is {@code correlated}. */
  TablePlanner(QueryPlanner planner, QueryScope scope, boolean correlated) {
    this.planner = planner;
    this.scope = scope;
    this.correlated = correlated;
  }

  JoinGraph plan(TableTree table) {
    return table.accept(this);
  }

  /** The tables, with the outer query's values as one more if they are needed. */
  JoinGraph reachingOuter(JoinGraph tables) {
    if (correlated && !tables.hasOuter()) {
      scope.domain().ifPresent(values -> tables.add(new JoinGraph(values, Namespace.EMPTY)));
    }
    return tables;
  }

  private Evaluation built(JoinGraph tables) {
    return new Evaluation(planner, scope, reachingOuter(tables).build(), tables.names());
  }

  private static JoinGraph table(Relation rows, String name) {
    Relation copy = Relations.copy(rows);
    return new JoinGraph(copy, Namespace.of(copy.columns().all(), name));
  }

  @Override
  public JoinGraph visitAsset(TableTree.Asset node) {
    Relation rows = planner.asset(node.asset());
    return table(
        rows.showing(
            rows.columns().all().stream()
                .map(column -> Column.of(column.name(), column.symbol()))
                .toList()),
        node.asset().name());
  }

  @Override
  public JoinGraph visitCommon(TableTree.Common node) {
    QueryScope.Defined table = scope.tables().get(node.name());
    if (table == null || (table.reads().isPresent() && !table.reads().equals(scope.outer()))) {
      throw Problems.invalid(
          planner.at(node.span()),
          ErrorCode.UNSUPPORTED,
          "reads `" + node.name() + "` where its rows are not known",
          "a recursive table reads itself after `UNION`, and one that names an outer query is not read from a further subquery");
    }
    return table(table.rows(), node.name());
  }

  @Override
  public JoinGraph visitDerived(TableTree.Derived node) {
    return table(planner.plan(node.query(), scope), "");
  }

  @Override
  public JoinGraph visitGenerated(TableTree.Generated node) {
    Evaluation nothing = built(new JoinGraph(Relation.oneRow(), Namespace.EMPTY));
    return table(Reshaping.generated(nothing, node.call(), true), "");
  }

  @Override
  public JoinGraph visitAliased(TableTree.Aliased node) {
    JoinGraph tables = plan(node.table());
    return tables.showing(named(tables.names().visible().all(), node));
  }

  private Namespace named(List<Column> columns, TableTree table) {
    return table instanceof TableTree.Aliased alias
        ? Namespace.of(
            Relations.renamed(columns, alias.columns(), planner.at(alias.span())), alias.name())
        : Namespace.of(columns, "");
  }

  @Override
  public JoinGraph visitPivoted(TableTree.Pivoted node) {
    return table(Reshaping.pivoted(built(plan(node.table())), node), "");
  }

  @Override
  public JoinGraph visitUnpivoted(TableTree.Unpivoted node) {
    return table(Reshaping.unpivoted(built(plan(node.table())), node), "");
  }

  @Override
  public JoinGraph visitJoined(TableTree.Joined node) {
    JoinGraph left = plan(node.left());
    TableTree bare = node.right() instanceof TableTree.Aliased alias ? alias.table() : node.right();
    boolean inner = node.type() == JoinType.INNER || node.type() == JoinType.CROSS;
    if (bare instanceof TableTree.Generated generated && inner) {
      Evaluation rows = built(left);
      Relation spread = Reshaping.generated(rows, generated.call(), false);
      JoinGraph both = new JoinGraph(spread, left.names());
      JoinSides sides =
          new JoinSides(planner, node, left.names(), named(spread.columns().all(), node.right()));
      both.require(conditions(node, sides, both));
      return sides.finish(both);
    }
    boolean lateral =
        bare instanceof TableTree.Generated
            || (bare instanceof TableTree.Derived derived && derived.lateral());
    if (!lateral) {
      return join(node, left, plan(node.right()), List.of());
    }
    Evaluation host = built(left);
    Subqueries.Linked right = planner.correlate(host, planner.asQuery(bare, node.span()), TRUE);
    if (!right.links().isEmpty()
        && (node.type() == JoinType.RIGHT || node.type() == JoinType.OUTER)) {
      throw Problems.invalid(
          planner.at(node.span()),
          ErrorCode.UNSUPPORTED,
          "has a right or full join with a table that names its left side",
          "use an inner or left join");
    }
    JoinGraph rows =
        new JoinGraph(
            right.rows().within(Optional.empty()),
            named(right.rows().columns().all(), node.right()));
    return join(node, new JoinGraph(host.rows(), left.names()), rows, right.links());
  }

  private JoinGraph join(
      TableTree.Joined node, JoinGraph left, JoinGraph right, List<Scalar> links) {
    JoinSides sides = new JoinSides(planner, node, left.names(), right.names());
    if (node.type() == JoinType.INNER || node.type() == JoinType.CROSS) {
      left.add(right);
      left.require(links);
      // Subqueries are computed for the joined rows, as in WHERE.
      List<Expr> on = node.on().map(Exprs::conjuncts).orElse(List.of());
      Evaluation query =
          new Evaluation(planner, scope, reachingOuter(left).standIn(), sides.both());
      left.require(sides.equalities());
      on.stream()
          .filter(part -> !query.hasSubquery(part))
          .forEach(part -> left.require(Conditions.bind(query, part)));
      List<Expr> later = on.stream().filter(query::hasSubquery).toList();
      if (later.isEmpty()) {
        return sides.finish(left);
      }
      query.continueWith(left.build());
      query.filter(later);
      return sides.finish(new JoinGraph(query.rows().unordered(), left.names()));
    }
    JoinGraph kept = reachingOuter(node.type() == JoinType.RIGHT ? right : left);
    JoinGraph other = node.type() == JoinType.RIGHT ? left : right;
    Evaluation query = new Evaluation(planner, scope, kept.standIn(), sides.both());
    for (Expr subquery :
        query.outermost(node.on().stream().toList(), Expr.Subquery.class::isInstance)) {
      // It is computed on the side whose columns it names.
      boolean onKept =
          planner.outerNames(query, (Expr.Subquery) subquery).stream().allMatch(isOf(kept, other));
      JoinGraph side = onKept ? kept : other;
      Evaluation host = built(side);
      host.computeSubqueries(List.of(subquery));
      query.define(subquery, host.bind(subquery));
      JoinGraph extended = new JoinGraph(host.rows(), side.names());
      kept = onKept ? extended : kept;
      other = onKept ? other : extended;
    }
    List<Scalar> on = new ArrayList<>(links);
    on.addAll(sides.equalities());
    node.on().stream()
        .flatMap(condition -> Exprs.conjuncts(condition).stream())
        .forEach(part -> on.addAll(Conditions.bind(query, part)));
    if (node.type() == JoinType.OUTER) {
      return sides.finish(
          new JoinGraph(fullJoin(kept.build(), reachingOuter(other).build(), on), left.names()));
    }
    kept.add(node.type() == JoinType.RIGHT ? JoinType.LEFT : node.type(), other.build(), on);
    return sides.finish(kept);
  }

  private Predicate<Expr.Name> isOf(JoinGraph side, JoinGraph other) {
    Origin origin = planner.at(Span.NONE);
    return name ->
        side.names().find(name, origin).isPresent() || other.names().find(name, origin).isEmpty();
  }

  private List<Scalar> conditions(TableTree.Joined node, JoinSides sides, JoinGraph tables) {
    Evaluation query = new Evaluation(planner, scope, tables.standIn(), sides.both());
    return Stream.concat(
            sides.equalities().stream(),
            node.on().stream().flatMap(on -> Conditions.bind(query, on).stream()))
        .toList();
  }

  /** A row of either side belongs to an outer value. */
  private static Relation fullJoin(Relation left, Relation right, List<Scalar> on) {
    List<Scalar> all =
        Stream.concat(
                Relations.pairs(left.outerSymbols(), right.outerSymbols()).stream(), on.stream())
            .toList();
    Relation joined = Relations.join(JoinType.OUTER, left, right, all);
    Projection projection = new Projection();
    Optional<Relation.Outer> outer =
        left.outer()
            .map(
                old ->
                    new Relation.Outer(
                        new Columns(
                            IntStream.range(0, left.outerSymbols().size())
                                .mapToObj(
                                    i ->
                                        projection.column(
                                            "",
                                            coalesce(
                                                left.outerSymbols().get(i),
                                                right.outerSymbols().get(i))))
                                .toList(),
                            ""),
                        old.values()));
    return projection.applyTo(joined).within(outer);
  }
}
