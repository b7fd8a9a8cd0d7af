package dev.teckel.internal.plan.scalar;

import dev.teckel.internal.common.Fact;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;

/** Errors that are found while a plan is built, before any row is read. */
public final class Problems {
  private Problems() {}

  /** An error whose message goes on from "asset `name`". */
  public static Diagnostic about(Origin at, ErrorCode code, String problem) {
    return Fact.PREDICATE.add(
        Diagnostic.error(code, "asset `" + at.asset() + "` " + problem).at(at), problem);
  }

  public static TeckelException invalid(Origin at, ErrorCode code, String problem, String help) {
    return TeckelException.invalid(about(at, code, problem).withHelp(help));
  }

  public static TeckelException failed(Origin at, ErrorCode code, String problem, String help) {
    return TeckelException.failed(about(at, code, problem).withHelp(help));
  }

  /** Types that do not fit an expression. */
  public static TeckelException mistyped(Origin at, String problem, String help) {
    return invalid(at, ErrorCode.EXPRESSION_TYPE, problem, help);
  }
}
