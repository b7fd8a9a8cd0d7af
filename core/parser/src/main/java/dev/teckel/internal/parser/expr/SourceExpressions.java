package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.execution.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the expressions of transformations. */
public final class SourceExpressions {

  private SourceExpressions() {}

  /**
   * Every expression in a transformation, in the order of its fields. The records are walked by
   * their components, so that a new field or transformation cannot be forgotten here.
   */
  public static List<Expression> expressions(Source source) {
    List<Expression> found = new ArrayList<>();
    RecordTrees.walk(
        source,
        part -> {
          if (part instanceof Expression expression) {
            found.add(expression);
            return false;
          }
          return !(part instanceof Record)
              || part.getClass().getPackageName().startsWith(Source.class.getPackageName());
        });
    if (source instanceof Sql sql && sql.tree().isPresent()) {
      QueryParts.of(sql.tree().get())
          .expressions()
          .forEach(
              tree ->
                  found.add(new Expression(tree, Optional.empty(), ExpressionPrinter.print(tree))));
    }
    return List.copyOf(found);
  }

  /** The parts of every query and subquery in a transformation. */
  public static List<QueryParts> queries(Source source) {
    Optional<QueryTree> own = source instanceof Sql sql ? sql.tree() : Optional.empty();
    return Stream.concat(
            own.map(QueryParts::of).stream(),
            expressions(source).stream()
                .flatMap(expression -> Exprs.subqueries(expression.tree()).stream()))
        .toList();
  }
}
