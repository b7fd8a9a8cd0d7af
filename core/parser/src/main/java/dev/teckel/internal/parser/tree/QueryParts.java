package dev.teckel.internal.parser.tree;

import dev.teckel.internal.common.RecordTrees;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.source.AssetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The queries, tables and whole expressions in a query, without what lies within an expression. */
public record QueryParts(List<QueryTree> queries, List<TableTree> tables, List<Expr> expressions) {
  public static QueryParts of(QueryTree query) {
    QueryParts parts = new QueryParts(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    RecordTrees.walk(query, parts::collect);
    return parts;
  }

  /** The parts of a query and of each subquery in it. */
  public static List<QueryParts> deep(QueryTree query) {
    QueryParts own = of(query);
    return Stream.concat(
            Stream.of(own),
            own.expressions.stream().flatMap(root -> Exprs.subqueries(root).stream()))
        .toList();
  }

  /** The entries of its select lists. */
  public List<Expression> entries() {
    return items().map(QueryTree.Item::value).toList();
  }

  private Stream<QueryTree.Item> items() {
    return queries.stream()
        .filter(QueryTree.Block.class::isInstance)
        .flatMap(block -> ((QueryTree.Block) block).items().stream());
  }

  /** Whether a value can reach a column in any other way than through an entry that names it. */
  public boolean placesByPosition() {
    return items().anyMatch(item -> !item.names().isEmpty())
        || queries.stream()
            .anyMatch(
                query ->
                    query instanceof QueryTree.Compound
                        || query instanceof QueryTree.InlineRows
                        || (query instanceof QueryTree.With with
                            && with.tables().stream()
                                .anyMatch(table -> !table.columns().isEmpty())))
        || tables.stream()
            .anyMatch(
                table ->
                    table instanceof TableTree.Generated
                        || table instanceof TableTree.Pivoted
                        || table instanceof TableTree.Unpivoted
                        || (table instanceof TableTree.Aliased alias
                            && !alias.columns().isEmpty()));
  }

  /** Each mention of an asset. */
  public List<AssetRef> assets() {
    return tables.stream()
        .filter(TableTree.Asset.class::isInstance)
        .map(table -> ((TableTree.Asset) table).asset())
        .toList();
  }

  /** Notes a part, and tells whether there may be others within it. */
  private boolean collect(Object part) {
    if (part instanceof Expr tree) {
      expressions.add(tree);
    } else if (part instanceof Expression expression) {
      expressions.add(expression.tree());
    } else if (part instanceof SortItem item) {
      expressions.add(item.value());
    } else if (part instanceof QueryTree query) {
      queries.add(query);
    } else if (part instanceof TableTree table) {
      tables.add(table);
    }
    return !(part instanceof Record)
        || part.getClass().getPackageName().equals(QueryTree.class.getPackageName());
  }
}
