package dev.teckel.internal.parser.tree;

import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.execution.Sql;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the expressions of transformations. */
public final class SourceExpressions {
  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private SourceExpressions() {}

  /**
   * Every expression in a transformation, in the order of its fields. The records are walked by
   * their components, so that a new field or transformation cannot be forgotten here.
   */
  public static List<Expression> expressions(Source source) {
    List<Expression> found = new ArrayList<>();
    collect(source, found);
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

  private static void collect(@Nullable Object value, List<Expression> found) {
    if (value instanceof Expression expression) {
      found.add(expression);
    } else if (value instanceof List<?> list) {
      list.forEach(item -> collect(item, found));
    } else if (value instanceof Optional<?> optional) {
      collect(optional.orElse(null), found);
    } else if (value instanceof Record
        && value.getClass().getPackageName().startsWith(Source.class.getPackageName())) {
      components(value).forEach(component -> collect(component, found));
    }
  }

  static List<@Nullable Object> components(Object owner) {
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent component : COMPONENTS.get(owner.getClass())) {
      values.add(read(component, owner));
    }
    return values;
  }

  private static @Nullable Object read(RecordComponent component, Object owner) {
    try {
      return component.getAccessor().invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the model's records are public: " + component, e);
    }
  }
}
