package dev.teckel.internal.job;

import dev.teckel.internal.parser.input.CallCheck;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import java.util.Optional;

/** Lets the parser check calls, although the catalogue lies in a module above it. */
public final class CatalogueCalls implements CallCheck {
  @Override
  public Optional<Diagnostic> check(Expr.Call call, Origin origin) {
    return Catalogue.check(call, origin);
  }

  /** Takes a call that has passed its check. */
  static boolean isAggregate(Expr.Call call) {
    return Catalogue.find(call, new Origin("", call.span())).kind() == Definition.Kind.AGGREGATE;
  }

  @Override
  public boolean isExtension(String function) {
    return Catalogue.isExtension(function);
  }

  @Override
  public boolean isSpecified(String function) {
    return !Catalogue.isExtension(function);
  }

  @Override
  public boolean isUnrepeatable(Expr.Call call) {
    Origin origin = new Origin("", call.span());
    return Catalogue.isDraw(call)
        || (Catalogue.check(call, origin).isEmpty()
            && Catalogue.find(call, origin).kind() == Definition.Kind.GENERATOR);
  }
}
