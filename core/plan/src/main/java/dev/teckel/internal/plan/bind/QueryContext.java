package dev.teckel.internal.plan.bind;

import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a query knows of its expressions, which the binder asks before it looks at the columns. */
public interface QueryContext {
  /** The value of a node that operators below have computed, such as a subquery. */
  Optional<Scalar> computed(Expr node);

  /** The entry of the select list that a name stands for. */
  Optional<Expr> aliased(Expr.Name name);

  /** The value of a name, in this query or in one around it. */
  Scalar valueOf(Expr.Name name);

  /** The names and values of the columns that a star stands for. */
  List<Map.Entry<String, Scalar>> valuesOf(Expr.Star star);

  /** Refuses a column that a grouping has taken away. */
  void requireVisible(Column column, Span span);
}
