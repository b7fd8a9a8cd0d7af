package dev.teckel.internal.parser.input;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import java.util.Optional;

/** What the parser needs to know of the functions that exist. */
public interface CallCheck {
  /** What is wrong with the name or the number of arguments of a call, if anything. */
  Optional<Diagnostic> check(Expr.Call call, Origin origin);

  /** Whether the specification has a function, so that a document cannot define it. */
  default boolean isSpecified(String function) {
    return false;
  }

  /** Whether each call of a function gives other values or rows, so that it cannot be repeated. */
  default boolean isUnrepeatable(Expr.Call call) {
    return false;
  }

  /** Whether a function exists here and not in the specification. */
  default boolean isExtension(String function) {
    return false;
  }
}
