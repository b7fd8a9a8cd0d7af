package dev.teckel.model.expr;

import dev.teckel.model.diagnostic.Span;
import java.util.Optional;

/**
 * An expression as a document gives it.
 *
 * @param text the text after substitution, trimmed, which names a result that has no alias
 */
public record Expression(Expr tree, Optional<String> alias, String text) {
  /** Where the expression stands. */
  public Span span() {
    return tree.span();
  }

  /** The name of the column that it gives. */
  public String name() {
    return alias.orElse(text);
  }
}
