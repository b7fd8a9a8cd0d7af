package dev.teckel.model.source;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.expr.Expression;
import java.util.Optional;

/**
 * Text that is a column if one has this name, and otherwise an expression. Only the data can tell.
 *
 * @param expression the text read as an expression, if it is a valid one
 * @param problem why it is not, to be reported if it names no column either
 */
public record ColumnOrExpression(
    ColumnName name, Optional<Expression> expression, Optional<Diagnostic> problem) {
  /** An entry that is known to be an expression. */
  public static ColumnOrExpression of(Expression expression) {
    // Without its alias, `a as b` would be taken for the column `a`.
    String text = expression.text() + expression.alias().map(alias -> " as " + alias).orElse("");
    return new ColumnOrExpression(
        new ColumnName(text, expression.span()), Optional.of(expression), Optional.empty());
  }

  /** An entry that is known to be a column. */
  public static ColumnOrExpression of(ColumnName name) {
    return new ColumnOrExpression(name, Optional.empty(), Optional.empty());
  }
}
