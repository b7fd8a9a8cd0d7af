package dev.teckel.model.quality;

import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import java.util.List;
import java.util.Optional;

/** Checks on one asset (§17.2). */
public record Suite(
    Span span,
    String name,
    Optional<String> description,
    AssetRef target,
    Optional<Expression> filter,
    List<Check> checks,
    Optional<Rejects> rejects) {
  public Suite {
    checks = List.copyOf(checks);
  }
}
