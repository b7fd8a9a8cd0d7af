package dev.teckel.internal.common;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.Optional;

/** Points from a query that Teckel refuses to the dialect in which an engine may take it. */
public final class NativeAdvice {
  private static final String NOTE =
      "for a query in the engine's own SQL, give the step `dialect: native`";

  private NativeAdvice() {}

  public static Diagnostic on(Diagnostic problem) {
    boolean slip =
        problem.code().equals(Optional.of(ErrorCode.UNKNOWN_COLUMN))
            && Fact.SUGGESTION.of(problem).isPresent();
    return slip || problem.notes().contains(NOTE) ? problem : problem.withNote(NOTE);
  }

  public static TeckelException on(TeckelException refusal) {
    return Diagnostics.map(refusal, NativeAdvice::on);
  }
}
