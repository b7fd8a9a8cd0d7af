package dev.teckel.internal.parser.expr;

import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.Source;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the expressions of transformations. */
public final class SourceExpressions {
  private SourceExpressions() {}

  /**
   * Every expression in a transformation, in the order of its fields. The records are walked by
   * their components, so that a new field or transformation cannot be forgotten here.
   */
  public static List<Expression> expressions(Source source) {
    List<Expression> found = new ArrayList<>();
    collect(source, found);
    return List.copyOf(found);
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
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        collect(read(component, value), found);
      }
    }
  }

  private static @Nullable Object read(RecordComponent component, Object owner) {
    try {
      return component.getAccessor().invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the model's records are public: " + component, e);
    }
  }
}
